import { type Box, boundsOf, boxFromEdges, centreOf, rightOf, union } from '../../model/box.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import type { MaskedLine, PairedMatch, Step } from '../geometry.js';
import type { Piece } from './pieces.js';
import { isMatch, type Link, type Push } from './pushes.js';

export type LineLayout = Omit<MaskedLine, 'turn' | 'offset'>;

/**
 * Lays both sides of a line out alike, by cutting each match, and in a justified line each space, down to the shorter
 * of the two. Nothing is stretched, so no other mark is ever covered. `moves` is told how far each piece goes.
 */
export function alignLine({ links, justified }: Push, moves: Map<Piece, number>): LineLayout {
  const first = links[0] as Link;
  const by = { original: Math.max(first.start, 0), candidate: Math.max(-first.start, 0) };
  const steps = mapSides((side): Step[] => [{ from: first[side].box.x + by[side], by: by[side] }]);
  /** Makes up for the candidate's being `longer` in what lies at `boxes`, and says where that is afterwards. */
  const cut = (boxes: Pair<Box>, longer: number): Box => {
    const before = mapSides((side) => boxes[side].x + by[side]);
    by[longer > 0 ? 'candidate' : 'original'] -= Math.abs(longer);
    const after = mapSides((side) => rightOf(boxes[side]) + by[side]);
    const box = boxFromEdges(
      Math.min(before.original, before.candidate),
      boxes.original.y,
      Math.max(after.original, after.candidate),
      boxes.original.y + boxes.original.height,
    );
    for (const side of SIDES) steps[side].push({ from: centreOf(box).x, by: by[side] });
    return box;
  };

  const matches: PairedMatch[] = [];
  const spaces: Pair<Box>[] = [];
  for (const [index, each] of links.entries()) {
    const last = links[index - 1];
    if (justified && last && each.original.uncertainty.start === null) {
      const space = mapSides((side) => {
        const x = rightOf(last[side].box);
        return { ...each[side].box, x, width: each[side].box.x - x };
      });
      spaces.push(space);
      cut(space, each.start - last.end);
    }
    for (const side of SIDES) moves.set(each[side], by[side]);
    if (isMatch(each)) matches.push(pairedMatch(each, cut(boxesOf(each), each.end - each.start)));
  }
  const boxes = mapSides((side) => boundsOf(links.map((each) => each[side].box)));
  return { boxes, matches, steps, spaces, pushesWords: matches.length < links.length };
}

/** For matches that overlap, but are not held by one end or the middle. */
export function leaveInPlace(pieces: Pair<Piece>): LineLayout {
  const boxes = boxesOf(pieces);
  const match = pairedMatch(pieces, union(boxes.original, boxes.candidate));
  return { boxes, matches: [match], steps: null, spaces: [], pushesWords: false };
}

function pairedMatch(pieces: Pair<Piece>, box: Box): PairedMatch {
  const uncertainty = (end: 'start' | 'end'): number | null => {
    const uncertainties = SIDES.flatMap((side) => pieces[side].uncertainty[end] ?? []);
    return uncertainties.length > 0 ? Math.max(...uncertainties) : null;
  };
  return { boxes: boxesOf(pieces), box, uncertainty: { start: uncertainty('start'), end: uncertainty('end') } };
}

function boxesOf(pieces: Pair<Piece>): Pair<Box> {
  return mapSides((side) => pieces[side].box);
}
