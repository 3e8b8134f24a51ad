import { areaOf, type Box, clip, encloses, grow, without } from '../../model/box.js';
import { indexBoxes } from '../../model/box-index.js';
import { sameData } from '../../model/same-data.js';
import { SIDES } from '../../model/sides.js';
import { mayBeRewritten } from '../../pairing/items/pair-masked.js';
import type { PageMasks } from '../evidence.js';
import type { Suspect } from './suspects.js';

/** With more than this share of it out of sight, the rest cannot vouch for a picture, or for a mark of one colour. */
const MOST_UNSEEN = { picture: 0.05, plain: 0.9 };

/** Masked text changes the pixels where it lies, so there they can clear nothing. These suspects stand on the lists alone. */
export function provenUnderMasks(suspects: Suspect[], { text, boxes: ignored }: PageMasks): Suspect[] {
  if (!text || text.areas.length === 0) return [];
  const areasNear = indexBoxes(text.areas, (box) => box);
  const isIgnored = (box: Box): boolean => ignored.some((each) => encloses(grow(each, 1), box));
  return suspects.filter(({ difference, isReal }) => {
    const { marks, changes } = difference;
    const all = SIDES.flatMap((side) => marks[side]);
    const boxes = all.some(({ kind }) => kind === 'annotation') ? all.map(({ box }) => box) : difference.boxes;
    const unseen = boxes
      .flatMap((box) => areasNear(box).map((area) => clip(area, box)))
      .filter((box) => !isIgnored(box));
    if (unseen.length === 0) return false;
    if (isReal || difference.overImage) return true;
    if (all.every(({ kind }) => kind === 'glyph') && !difference.redrawn) return !changes.every(mayBeRewritten);
    const [before, after] = SIDES.map((side) => marks[side].find((mark) => mark.kind === 'image')?.image);
    // Other data of the same size and quality is an edit, not a rewrite.
    if (
      before &&
      after &&
      before.id !== after.id &&
      before.lossy === after.lossy &&
      sameData(before.pixels, after.pixels)
    )
      return true;
    const isPlain = all.every(({ ink }) => ink?.paint.kind === 'colour');
    if (isPlain && changes.length > 0 && changes.every(mayBeRewritten)) return false;
    const most = MOST_UNSEEN[isPlain ? 'plain' : 'picture'] * sumOf(boxes);
    const seen = (): Box[] => unseen.reduce((parts, hole) => parts.flatMap((part) => without(part, hole)), boxes);
    return sumOf(unseen) > most && sumOf(boxes) - sumOf(seen()) > most;
  });
}

function sumOf(boxes: Box[]): number {
  return boxes.reduce((sum, box) => sum + areaOf(box), 0);
}
