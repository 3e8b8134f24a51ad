import { flatten } from '../../document/snapshot/item.js';
import type { Edit } from './edits.js';

/** The edits that only give a Word list or list item another number, because one before it came, went or moved. */
export function findRenumbered(edits: Edit[]): Set<Edit> {
  const shifts = edits.filter(({ kind, keys }) => kind !== 'changed' || keys?.includes('level'));
  const touches = (test: (node: NonNullable<Edit['original']>) => boolean): boolean =>
    shifts.some(({ original, candidate }) => flatten([original ?? [], candidate ?? []].flat()).some(test));
  const following = [
    touches(({ attributes }) => attributes.has('label') && attributes.has('list')) && 'label',
    touches(({ type }) => type === 'list') && 'list',
  ];
  const follows = ({ section, original, keys }: Edit): boolean => {
    if (section === 'lists') return original?.type === 'list' && keys?.length === 0 && following.includes('list');
    return original?.type === 'paragraph' && Boolean(keys?.length && keys.every((key) => following.includes(key)));
  };
  return new Set(edits.filter(follows));
}
