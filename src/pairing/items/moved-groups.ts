import type { Box, Point } from '../../model/box.js';
import { sameData } from '../../model/same-data.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import { isBeyond, type Leeway, ROUNDING } from './change.js';
import type { Link } from './links.js';
import { isLine, type Mark } from './marks.js';
import { relate } from './relate.js';

/** So many marks in a row that moved alike are no coincidence. */
const FEWEST = 4;
/** How many places in the order from where it is expected a group's first mark is sought. */
const SOUGHT = 12;
/** In points: marks that begin nearer than this lie on neither side of each other. */
const NEXT_TO = 4;

/**
 * Pairs runs of shapes that moved as one, such as a bar code or the rules of a table. Some of their marks may happen to
 * lie on others, so a run begins at marks that are `free`, and goes on through any.
 */
export function linkMovedGroups(all: Pair<Mark[]>, free: Pair<Set<Mark>>, leeway: Leeway): Link[] {
  if (SIDES.some((side) => free[side].size < FEWEST)) return [];
  const { original, candidate } = mapSides((side) => all[side].filter(({ kind }) => kind !== 'glyph'));
  const inStep = linkInStep(original, candidate, free, leeway);
  if (inStep) return inStep;
  const taken = new Set<Mark>();
  const runFrom = (from: number, shift: number): Link[] => {
    const a = original[from] as Mark;
    const b = candidate[from + shift];
    if (!b || !free.candidate.has(b)) return [];
    const by = { x: b.box.x - a.box.x, y: b.box.y - a.box.y };
    const follows = (at: number): boolean => {
      const p = original[at];
      const q = candidate[at + shift];
      return p !== undefined && q !== undefined && !taken.has(p) && !taken.has(q) && isMovedBy(p.box, q.box, by);
    };
    if (!isBeyond(by, leeway) || !follows(from)) return [];
    let first = from;
    let end = from + 1;
    while (follows(first - 1)) first--;
    while (follows(end)) end++;
    if (end - first < FEWEST) return [];
    return original.slice(first, end).flatMap((mark, step) => {
      const other = candidate[first + step + shift] as Mark;
      const relation = relate(mark, other, leeway);
      return relation ? { original: mark, candidate: other, relation } : [];
    });
  };

  const links: Link[] = [];
  const steps = Array.from({ length: 2 * SOUGHT + 1 }, (_, index) => (index % 2 === 0 ? -index / 2 : (index + 1) / 2));
  let shift = 0;
  for (const [from, mark] of original.entries()) {
    if (!free.original.has(mark) || taken.has(mark)) continue;
    for (const tried of [shift, candidate.length - original.length, ...steps.map((step) => shift + step)]) {
      const run = runFrom(from, tried);
      if (run.length === 0) continue;
      for (const link of run) {
        links.push(link);
        taken.add(link.original).add(link.candidate);
      }
      shift = tried;
      break;
    }
  }
  return links;
}

/** A layout that shifted draws as many shapes as before, of the same sorts, each on the same side of the one before it. */
function linkInStep(original: Mark[], candidate: Mark[], free: Pair<Set<Mark>>, leeway: Leeway): Link[] | undefined {
  if (original.length !== candidate.length) return undefined;
  const sideOf = (marks: Mark[], at: number, axis: 'x' | 'y'): number => {
    const step = (marks[at] as Mark).box[axis] - (marks[at - 1]?.box[axis] ?? 0);
    return Math.abs(step) > NEXT_TO ? Math.sign(step) : 0;
  };
  const isAlike = (a: Mark, at: number): boolean => {
    const b = candidate[at] as Mark;
    const isBeside = (['x', 'y'] as const).every(
      (axis) => sideOf(original, at, axis) * sideOf(candidate, at, axis) >= 0,
    );
    const isSameWay = !isLine(a) || a.kind !== 'rect' || a.box.width > a.box.height === b.box.width > b.box.height;
    return a.kind === b.kind && isLine(a) === isLine(b) && isSameWay && isBeside && sameData(a.ink, b.ink);
  };
  if (!original.every(isAlike)) return undefined;
  const links = original.flatMap((mark, at) => {
    const relation = relate(mark, candidate[at] as Mark, leeway);
    return relation && (relation.moved || relation.changes.length > 0)
      ? { original: mark, candidate: candidate[at] as Mark, relation }
      : [];
  });
  // A few may lie on others by chance. If more do, the shapes are only painted in another order.
  const freed = links.filter((link) => free.original.has(link.original)).length;
  return freed >= FEWEST && freed > links.length / 2 ? links : undefined;
}

function isMovedBy(a: Box, b: Box, by: Point): boolean {
  return (
    Math.max(
      Math.abs(b.x - a.x - by.x),
      Math.abs(b.y - a.y - by.y),
      Math.abs(b.width - a.width),
      Math.abs(b.height - a.height),
    ) <= ROUNDING
  );
}
