import { type Box, bottomOf, centreOf, contains, grow, overlaps, type Point, rightOf } from '../../model/box.js';
import { indexBoxes } from '../../model/box-index.js';
import { farthest } from '../../model/drift.js';
import { longestInOrder } from '../../model/order.js';
import { sameData } from '../../model/same-data.js';
import { mapSides, otherSide, type Pair, SIDES } from '../../model/sides.js';
import { type Change, type Leeway, type Relation, ROUNDING } from './change.js';
import { asFill, isLine, type Mark } from './marks.js';
import { relate } from './relate.js';

/** How many marks, next in order or nearest in place, are tried as the partner of one that is not in its place. */
const TRIED = 24;

export interface Link extends Pair<Mark> {
  relation: Relation;
}

export function marksOfLink({ original, candidate }: Link): Pair<Mark[]> {
  return { original: [original], candidate: [candidate] };
}

/** Pairs the marks that are in their place and have at most drifted, or changed in a way that `isAllowed`. */
export function linkUnchanged(marks: Pair<Mark[]>, leeway: Leeway, isAllowed = (_: Change): boolean => false): Link[] {
  const reach = farthest(leeway.drift) + ROUNDING;
  const taken = new Set<Mark>();
  const links: Link[] = [];
  let near: ((box: Box) => number[]) | undefined;
  let next = 0;
  for (const original of marks.original) {
    const { x, y } = anchorOf(original);
    const around = grow({ x: x + leeway.offset.x, y: y + leeway.offset.y, width: 0, height: 0 }, reach);
    const tryAt = (place: number): boolean => {
      const candidate = marks.candidate[place];
      if (!candidate || taken.has(candidate) || !contains(around, anchorOf(candidate))) return false;
      const relation = relate(original, candidate, leeway);
      if (!relation || relation.moved || !relation.changes.every(isAllowed)) return false;
      taken.add(candidate);
      links.push({ original, candidate, relation });
      next = place + 1;
      return true;
    };
    // Writers mostly keep the order, which spares the search.
    if (tryAt(next)) continue;
    near ??= indexBoxes([...marks.candidate.keys()], (place) => ({
      ...anchorOf(marks.candidate[place] as Mark),
      width: 0,
      height: 0,
    }));
    near(around)
      .filter((place) => !taken.has(marks.candidate[place] as Mark))
      .slice(0, TRIED)
      .some(tryAt);
  }
  return links;
}

/** Pairs glyphs with the paths that draw their outlines, as writers do for characters that a font format cannot hold. */
export function linkOutlined(marks: Pair<Mark[]>, leeway: Leeway): Link[] {
  return SIDES.flatMap((side) => {
    const paths = new Set(marks[otherSide(side)].filter(({ kind }) => kind === 'fill' || kind === 'rect'));
    const near = indexBoxes([...paths], ({ box }) => box);
    return marks[side].flatMap((glyph) => {
      if (glyph.kind !== 'glyph' || paths.size === 0) return [];
      for (const path of near(glyph.box)) {
        const isNear = paths.has(path) && distanceOfEdges(glyph.box, path.box) <= 4 * farthest(leeway.drift);
        const fill = isNear && asFill(glyph);
        if (!fill) continue;
        const { original, candidate } = mapSides((each) => (each === side ? fill : path));
        const relation = relate(original, candidate, leeway);
        if (relation?.changes.length !== 0 || relation.moved) continue;
        paths.delete(path);
        return { ...mapSides((each) => (each === side ? glyph : path)), relation };
      }
      return [];
    });
  });
}

/** Pairs the rest, from the surest evidence to the least: the same form in place, the same elsewhere, then a like one. */
export function linkChanged(marks: Pair<Mark[]>, leeway: Leeway): Link[] {
  if (SIDES.some((side) => marks[side].length === 0)) return [];
  const near = indexBoxes(marks.candidate, ({ box }) => grow(box, 1));
  const taken = new Set<Mark>();
  const options = marks.original.map((original, place) => {
    const expected = Math.round((place * marks.candidate.length) / marks.original.length);
    const inOrder =
      original.kind === 'glyph' ? [] : marks.candidate.slice(Math.max(0, expected - TRIED / 2), expected + TRIED / 2);
    const apart = ({ box }: Mark): number => distanceOfEdges(original.box, box);
    const nearest = near(original.box)
      .sort((a, b) => apart(a) - apart(b))
      .slice(0, TRIED / 2);
    return [...new Set([...nearest, ...inOrder])]
      .filter((candidate) => couldBePartners(original.box, candidate.box))
      .flatMap((candidate) => {
        const relation = relate(original, candidate, leeway);
        const rank = relation && rankOf(original, candidate, relation);
        return relation && rank !== undefined
          ? { original, candidate, relation, rank, cost: apart(candidate) + relation.changes.length }
          : [];
      });
  });
  const links: Link[] = [];
  for (const link of options.flat().sort((a, b) => a.rank - b.rank || a.cost - b.cost)) {
    if (taken.has(link.original) || taken.has(link.candidate)) continue;
    taken.add(link.original).add(link.candidate);
    links.push(link);
  }
  return links;
}

/** The links that were painted in another order than one that they overlap, in another paint. */
export function reordered(links: Link[]): Link[] {
  const isSorted = links.every((link, index) => link.candidate.order >= (links[index - 1]?.candidate.order ?? 0));
  if (isSorted) return [];
  const inOrder = new Set(
    longestInOrder([...links.entries()], ([index, { candidate }]) => candidate.order + index / links.length / 4).map(
      ([, link]) => link,
    ),
  );
  const near = indexBoxes(links, ({ original }) => original.box);
  const isSwapped = (a: Link, b: Link): boolean =>
    (a.original.order - b.original.order) * (a.candidate.order - b.candidate.order) < 0;
  const isSameInk = ({ original: a }: Link, { original: b }: Link): boolean =>
    a.ink?.paint.kind === 'colour' && sameData(a.ink.paint, b.ink?.paint) && a.context.blend === b.context.blend;
  return links.filter(
    (link) =>
      !inOrder.has(link) && near(link.original.box).some((other) => isSwapped(link, other) && !isSameInk(link, other)),
  );
}

/** Whether the pixels of two linked marks can differ at all. */
export function hasDrifted({ original: a, candidate: b, relation: { by } }: Link): boolean {
  const all = (mark: Mark): unknown[] => [
    mark.box,
    mark.ink,
    mark.stroke,
    mark.clips,
    mark.context.hints,
    mark.context.softMasks,
    formOf(mark),
  ];
  return by.x !== 0 || by.y !== 0 || !sameData(all(a), all(b));
}

function formOf(mark: Mark): unknown {
  if (mark.kind === 'glyph') return [mark.glyph.id, mark.run.matrix];
  if (mark.kind === 'image') return mark.image.matrix;
  return 'lines' in mark ? mark.lines : mark.kind;
}

function rankOf(a: Mark, b: Mark, { changes, moved }: Relation): number | undefined {
  const isReshaped = changes.some(
    ({ kind, property, weight }) => (kind === 'shape' && weight !== 'unsure') || property === 'image size',
  );
  const isNear = overlaps(grow(a.box, 1), b.box);
  if (a.kind === 'glyph' && b.kind === 'glyph') return moved || a.glyph.text !== b.glyph.text ? undefined : 0;
  if (!isReshaped) return moved ? (changes.length === 0 ? 1 : isNear ? 2 : undefined) : 0;
  const isRestyled = changes.some(({ kind, weight }) => kind === 'colour' && weight === 'sure');
  return (isNear || isLine(a)) && !isRestyled && isLine(a) === isLine(b) ? (isNear ? 3 : 4) : undefined;
}

/** Neither is more than three times as wide or as high as the other, unless both are thin that way. */
function couldBePartners(a: Box, b: Box): boolean {
  const [across, down] = (['width', 'height'] as const).map(
    (axis) => (Math.min(a[axis], b[axis]) + 2) / (Math.max(a[axis], b[axis]) + 2),
  ) as [number, number];
  return Math.min(across, down) > 1 / 3 || (Math.max(across, down) > 0.95 && overlaps(a, b));
}

function distanceOfEdges(a: Box, b: Box): number {
  return (
    Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(rightOf(a) - rightOf(b)) + Math.abs(bottomOf(a) - bottomOf(b))
  );
}

function anchorOf(mark: Mark): Point {
  return mark.kind === 'glyph' ? { x: mark.x, y: mark.y } : centreOf(mark.box);
}
