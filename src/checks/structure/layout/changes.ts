import { lineOf, quoted, textOf } from '../../../document/snapshot/item.js';
import { isNear, STEP } from '../../../document/snapshot/measures.js';
import type { Point } from '../../../model/box.js';
import { groupBy } from '../../../model/groups.js';
import { plural, shorten } from '../../../model/printable.js';
import { mapSides, type Pair } from '../../../model/sides.js';
import type { StructureChange } from '../../../model/structure.js';
import { describeEdit } from '../describe.js';
import { type Edit, findEdits } from '../edits.js';
import type { Node } from '../nodes.js';
import { placeOf, pushedByIgnored, realKeys, shiftOf } from './differences.js';
import { matchLayout } from './match.js';

const LABEL_CHARACTERS = 40;
/** What changes with the words or the font of a text, and is then not told again. */
const FOLLOWING = ['glyphs', 'spacing', 'width'];
const LEADING = ['font', 'size', 'stretch'];

/** Changed words come first, and moves last. Items that moved together are one change. */
export function layoutChanges(roots: Pair<Node>): StructureChange[] {
  matchLayout(roots);
  const edits = findEdits('layout', roots);
  const isPushed = pushedByIgnored(edits.flatMap((edit) => (edit.kind === 'changed' && pairOf(edit)) || []));
  const told: Edit[] = [];
  const moved = new Map<Node, Pair<Node>>();
  for (const edit of edits) {
    const pair = pairOf(edit);
    if (!pair || (pair.original.type === 'page' && edit.kind === 'moved')) told.push(edit);
    else if (edit.kind === 'moved') {
      if (changedPage(pair)) moved.set(pair.original, pair);
      else told.push(edit);
    } else {
      const keys = realKeys(pair, edit.keys ?? []).filter((key) => key !== 'at' || !isPushed(pair));
      const isReworded = pair.original.value !== pair.candidate.value;
      const isRestyled = pair.original.type === 'text' && (isReworded || keys.some((key) => LEADING.includes(key)));
      const shift = shiftOf(pair);
      if (!isReworded && keys.join() === 'at' && !Number.isNaN(shift.x + shift.y)) moved.set(pair.original, pair);
      else if (isReworded || keys.length > 0)
        told.push({ ...edit, keys: keys.filter((key) => !isRestyled || !FOLLOWING.includes(key)) });
    }
  }
  const rank = ({ kind, original, candidate }: Edit): number =>
    kind === 'moved' ? 2 : Number(original?.value === candidate?.value);
  return [
    ...describeAlike(told.sort((a, b) => rank(a) - rank(b))),
    ...groupMoves([...moved.values()]).map(describeMove),
  ];
}

/** One property that changed in one way on many items of a page is one change. */
function describeAlike(edits: Edit[]): StructureChange[] {
  const described = edits.map((edit) => ({ edit, change: describe(edit) }));
  const groups = groupBy(described, ({ edit, change }) =>
    edit.kind === 'changed' && edit.original?.value === edit.candidate?.value
      ? JSON.stringify([change.page, change.original, change.candidate])
      : edit,
  );
  return [...groups.values()].flatMap((alike) =>
    alike.slice(0, 1).map(({ change }) => ({ ...change, path: change.path + andOthers(alike.length) })),
  );
}

function describe(edit: Edit): StructureChange {
  const node = (edit.candidate ?? edit.original) as Node;
  const change = { ...describeEdit(edit), path: labelOf(node) };
  if (node.type !== 'page' && edit.kind === 'moved')
    return { ...change, ...mapSides((side) => `number ${(edit[side]?.index ?? 0) + 1} in painting order`) };
  if (node.type === 'page' && edit.kind === 'moved')
    return { ...change, ...mapSides((side) => `page ${edit[side]?.page}`) };
  return change;
}

/** Places are rounded, so equal moves may differ by a step. Each goes with the commonest that is so near. */
function groupMoves(pairs: Pair<Node>[]): Pair<Node>[][] {
  const byPages = groupBy(pairs, ({ original, candidate }) => `${original.page} ${candidate.page}`);
  return [...byPages.values()].flatMap((onPage) => {
    const halfSteps = (pair: Pair<Node>): number[] =>
      Object.values(shiftOf(pair)).map((by) => Math.round((2 * by) / STEP));
    const exact = [...groupBy(onPage, (pair) => halfSteps(pair).join()).values()].sort((a, b) => b.length - a.length);
    const leaders = new Map<string, Point>();
    const leaderOf = new Map<Pair<Node>, Point>();
    for (const alike of exact) {
      const [x = 0, y = 0] = halfSteps(alike[0] as Pair<Node>);
      const leader = leaders.get([x, y].join()) ?? { x, y };
      for (const pair of alike) leaderOf.set(pair, leader);
      for (let near = 0; near < 25; near++) {
        const key = [leader.x - 2 + (near % 5), leader.y - 2 + Math.floor(near / 5)].join();
        if (!leaders.has(key)) leaders.set(key, leader);
      }
    }
    return [...groupBy(onPage, (pair) => leaderOf.get(pair)).values()];
  });
}

function describeMove(pairs: Pair<Node>[]): StructureChange {
  const first = pairs.find(({ original }) => original.type === 'text') ?? (pairs[0] as Pair<Node>);
  const median = (axis: 'x' | 'y'): number =>
    pairs.map((pair) => shiftOf(pair)[axis]).sort((a, b) => a - b)[pairs.length >> 1] as number;
  const way = (by: number, back: string, forth: string): string[] =>
    isNear(by, 0) || Number.isNaN(by) ? [] : [`${Number(Math.abs(by).toFixed(2))} pt ${by < 0 ? back : forth}`];
  const ways = changedPage(first) ? [] : [...way(median('x'), 'left', 'right'), ...way(median('y'), 'up', 'down')];
  const sides = mapSides(
    (side) => `${changedPage(first) ? `page=${first[side].page} ` : ''}at=${first[side].attributes.get('at')}`,
  );
  return {
    section: 'layout',
    path: labelOf(first.candidate) + andOthers(pairs.length),
    page: first.candidate.page ?? null,
    kind: 'moved',
    original: sides.original,
    candidate: sides.candidate + (ways.length > 0 ? ` (${ways.join(', ')})` : ''),
    accessibility: null,
  };
}

/** `text "Total" at (72, 92)`. */
function labelOf(node: Node): string {
  const { type, value } = node.item;
  const short = value?.startsWith('"') ? quoted(shorten(textOf(value), LABEL_CHARACTERS)) : value;
  const { x, y } = placeOf(node);
  return lineOf({ type, value: short, attributes: new Map() }) + (Number.isNaN(x + y) ? '' : ` at (${x}, ${y})`);
}

function andOthers(count: number): string {
  return count > 1 ? ` and ${plural(count - 1, 'other item')}` : '';
}

function changedPage({ original, candidate }: Pair<Node>): boolean {
  return original.parent?.partner !== candidate.parent;
}

function pairOf({ original, candidate }: Edit): Pair<Node> | undefined {
  return original && candidate && { original, candidate };
}
