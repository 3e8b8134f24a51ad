import { isMasked } from '../../../document/snapshot/mask.js';
import { isNear, isSameShape, MEASURES, SHAPES, STEP } from '../../../document/snapshot/measures.js';
import type { Point } from '../../../model/box.js';
import { groupBy } from '../../../model/groups.js';
import type { Pair } from '../../../model/sides.js';
import type { Node } from '../nodes.js';

/** What a measure is where a line leaves it out. */
const USUAL: Record<string, string> = { cut: '0,0,0,0', angle: '0', slant: '0', stretch: '100', 'dash-phase': '0' };

/** Those of the attributes that differ by more than their rounding. */
export function realKeys({ original, candidate }: Pair<Node>, keys: string[]): string[] {
  return keys.filter((key) => {
    const [before, after] = [original, candidate].map(({ attributes }) => attributes.get(key) ?? USUAL[key]);
    if (SHAPES.has(key)) return !isSameShape(before, after);
    if (key === 'width' && isMasked(original) && isMasked(candidate)) return false;
    const step = MEASURES.get(key);
    if (step === undefined || before === undefined || after === undefined) return true;
    const [ours, theirs] = [numbersIn(before), numbersIn(after)];
    // A pen has two widths only where they differ.
    if (key === 'line-width') for (const widths of [ours, theirs]) widths[1] ??= widths[0] as number;
    return ours.length !== theirs.length || ours.some((value, at) => !isNear(value, theirs[at] as number, step));
  });
}

export function placeOf({ attributes }: Node): Point {
  const [x = Number.NaN, y = Number.NaN] = numbersIn(attributes.get('at'));
  return { x, y };
}

export function shiftOf({ original, candidate }: Pair<Node>): Point {
  const [from, to] = [placeOf(original), placeOf(candidate)];
  return { x: to.x - from.x, y: to.y - from.y };
}

/**
 * Makes the test of whether text moved only because ignored text on its line has another width: by all of the
 * difference or, if the line is centred, by half.
 */
export function pushedByIgnored(pairs: Pair<Node>[]): (pair: Pair<Node>) => boolean {
  const masked = pairs.filter(({ original, candidate }) => isMasked(original) && isMasked(candidate));
  const byPage = groupBy(masked, ({ original }) => original.parent);
  const widthOf = ({ attributes }: Node): number => Number(attributes.get('width'));
  return (pair) => {
    const level = (byPage.get(pair.original.parent) ?? []).filter(({ original }) =>
      isNear(placeOf(original).y, placeOf(pair.original).y),
    );
    const shift = shiftOf(pair);
    if (level.length === 0 || pair.original.type !== 'text' || !isNear(shift.y, 0)) return false;
    const growth = (lines: Pair<Node>[]): number =>
      lines.reduce((sum, { original, candidate }) => sum + widthOf(candidate) - widthOf(original), 0);
    const all = growth(level);
    const before = growth(level.filter(({ original }) => placeOf(original).x < placeOf(pair.original).x));
    // Each width is rounded, as the place is.
    const slack = STEP * (1 + level.length);
    return [before, before - all / 2, before - all].some((due) => due !== 0 && Math.abs(shift.x - due) <= slack);
  };
}

function numbersIn(printed = ''): number[] {
  return printed.split(',').map(Number);
}
