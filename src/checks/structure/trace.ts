import { flatten, textOf } from '../../document/snapshot/item.js';
import { otherSide, type Side } from '../../model/sides.js';
import { groupKeyed } from './align.js';
import type { Edit } from './edits.js';
import type { Node } from './nodes.js';

/** Content that an edit took away or brought, and the page that it lies on. */
interface Part {
  words: string[];
  page: number;
}

/** Words that stand for content other than text. */
const MARKS = new Map([
  ['image', '\x01'],
  ['drawing', '\x02'],
]);

/**
 * Follows content from one set of edits to another. `departed` lost only what turns up in the arrivals on a page
 * nearby; `arrived` brought nothing else.
 */
export function trace(departures: Edit[], arrivals: Edit[]): { departed: Edit[]; arrived: Edit[] } {
  const departed = covered(departures, 'original', poolOf(arrivals, 'candidate'));
  return { departed, arrived: covered(arrivals, 'candidate', poolOf(departed, 'original')) };
}

export function wordsOf(node: Node | undefined): string[] {
  return textOf(node?.value).match(/\S+/g) ?? [];
}

/** Each page's content without spaces, since tags and lines split the same text in different places. */
function poolOf(edits: Edit[], side: Side): Map<number, string> {
  const all = edits.flatMap((edit) => partsOf(edit, side));
  const byPage = groupKeyed(all, ({ page }) => page);
  return new Map([...byPage].map(([page, parts]) => [page, parts.flatMap(({ words }) => words).join('')]));
}

function covered(edits: Edit[], side: Side, pool: Map<number, string>): Edit[] {
  if (pool.size === 0) return [];
  const nearby = new Map<number, string>();
  const isFound = ({ words, page }: Part): boolean => {
    const text = nearby.get(page) ?? [page - 1, page, page + 1].map((near) => pool.get(near) ?? '').join('');
    nearby.set(page, text);
    return words.every((word) => text.includes(word));
  };
  return edits.filter((edit) => {
    const parts = partsOf(edit, side);
    // A page's drawings are one line, so one that arrives may leave no trace.
    const traceable = parts.filter(({ words }) => words[0] !== MARKS.get('drawing'));
    return parts.length > 0 && (traceable.length > 0 ? traceable : parts).every(isFound);
  });
}

/** What only one side has. Words that were replaced by others went nowhere. */
function partsOf(edit: Edit, side: Side): Part[] {
  const [node, other] = [edit[side], edit[otherSide(side)]];
  if (!node || edit.kind === 'moved') return [];
  const nodes = other ? [node] : flatten([node]).filter(({ partner }) => !partner);
  return nodes.flatMap((part) => {
    const mark = other ? undefined : MARKS.get(part.type);
    const words = mark ? [mark] : part.type === 'text' ? surplus(part, other) : [];
    return words.length > 0 ? { words, page: pageOf(part) } : [];
  });
}

/** The words of one stretch that `node` has beyond `other`, if that is all that sets them apart. */
function surplus(node: Node, other: Node | undefined): string[] {
  const [long, short] = [textOf(node.value), textOf(other?.value)];
  let start = 0;
  while (start < short.length && long[start] === short[start]) start++;
  const rest = short.slice(start);
  if (long.length <= short.length || !long.endsWith(rest)) return [];
  return long.slice(start, long.length - rest.length).match(/\S+/g) ?? [];
}

function pageOf(node: Node): number {
  return node.place || !node.parent ? Number.parseInt(node.place, 10) || 0 : pageOf(node.parent);
}
