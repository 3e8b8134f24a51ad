import type { DisplayItem } from '../../document/display-list.js';
import { type Box, bottomOf, boundsOf, grow, rightOf, translate } from '../../model/box.js';
import { indexBoxes } from '../../model/box-index.js';
import { MOST_DRIFT } from '../../model/drift.js';
import { boundsOfPoints, multiply, transform, transformBox } from '../../model/matrix.js';
import { mapSides, type Pair } from '../../model/sides.js';
import { opposite } from '../../raster/shift.js';
import { turn } from '../geometry.js';
import { SPREAD } from './glyphs.js';
import type { Leeway } from './patterns.js';
import { type Link, UNMOVED } from './pushes.js';

/** In ems: how far from the words of a line its companions may reach. */
const REACH = { along: 2.5, across: 0.8 };
/** Browsers round the edges of boxes to their pixels, of this many points. */
const SNAP = 0.76;

/**
 * Underlines, highlights, links and icons grow and move with the words of their line. Where one did just that, the
 * candidate's is given the original's place in `items`, and keeps its paint. Returns where their pixels lie.
 */
export function putBackCompanions(items: Pair<DisplayItem[]>, lines: Link[][], leeway: Leeway): Box[] {
  // A wide tolerance forgives moves, and not a bar that grew by some other length than the text.
  const [slack, offset] = [Math.min(leeway.slack, MOST_DRIFT.shape), leeway.offset];
  const near = mapSides((side) => {
    const placed = items[side].flatMap((item, index) => {
      const box = boundsOfItem(item);
      return box ? { item, index, box: side === 'candidate' ? translate(box, opposite(offset)) : box } : [];
    });
    return indexBoxes(placed, ({ box }) => box);
  });
  return lines.flatMap((line) => {
    const { angle, box: first } = (line[0] as Link).original;
    const found = mapSides((side) => {
      const words = boundsOf(line.map((link) => link[side].box));
      const band = grow(words, REACH.along * first.height, REACH.across * first.height);
      const all = near[side](turn(band, angle)).map((each) => ({ ...each, upright: turn(each.box, -angle) }));
      return new Set(all.filter(({ upright }) => upright.y >= band.y && bottomOf(upright) <= bottomOf(band)));
    });
    return [...found.original].flatMap((original) => {
      const from = original.upright;
      const [start, end] = [pushAt(line, from.x), pushAt(line, rightOf(from))];
      const partnerAt = (left: number, right: number, play: number) =>
        [...found.candidate].find(
          ({ item, upright: to }) =>
            isSameKind(original.item, item) &&
            Math.max(Math.abs(to.y - from.y), Math.abs(bottomOf(to) - bottomOf(from))) <= slack / 4 &&
            Math.max(Math.abs(to.x - from.x - left), Math.abs(rightOf(to) - rightOf(from) - right)) <= play,
        );
      const stayed = partnerAt(0, 0, UNMOVED);
      const candidate = stayed ?? partnerAt(start, end, Math.max(slack, SNAP));
      if (candidate) found.candidate.delete(candidate);
      if (!candidate || stayed) return [];
      items.candidate[candidate.index] = inPlaceOf(original.item, candidate.item, offset);
      return [original, candidate].map(({ box, item }) =>
        grow(box, SPREAD + ((item.kind === 'path' && item.stroke?.width) || 0)),
      );
    });
  });
}

/** How far the nearest end of a piece was pushed, if it is near. */
function pushAt(line: Link[], x: number): number {
  const ends = line.flatMap(({ original: { box }, start, end }) => [
    { distance: Math.abs(box.x - x), by: start },
    { distance: Math.abs(rightOf(box) - x), by: end },
  ]);
  const { distance, by } = ends.reduce((nearest, each) => (each.distance < nearest.distance ? each : nearest));
  const words = boundsOf(line.map(({ original }) => original.box));
  return distance <= REACH.along * words.height || (x > words.x && x < rightOf(words)) ? by : 0;
}

function boundsOfItem(item: DisplayItem): Box | undefined {
  if (item.kind === 'path') return boundsOfPoints(item.shape.subpaths);
  if (item.kind === 'image') return transformBox({ x: 0, y: 0, width: 1, height: 1 }, item.matrix);
  return item.kind === 'annotation' ? item.box : undefined;
}

function isSameKind(a: DisplayItem, b: DisplayItem): boolean {
  if (a.kind !== 'path' || b.kind !== 'path') return a.kind === b.kind;
  const [from, to] = [a.shape.subpaths.flat(), b.shape.subpaths.flat()];
  if (from.length !== to.length) return false;
  // Each point went with one end of the shape or the other.
  const [p, q] = [boundsOfPoints([from]), boundsOfPoints([to])];
  const steps = [
    [q.x - p.x, rightOf(q) - rightOf(p)],
    [q.y - p.y, bottomOf(q) - bottomOf(p)],
  ];
  return from.every((value, at) => steps[at % 2]?.some((step) => Math.abs((to[at] as number) - value - step) < 0.1));
}

function inPlaceOf(original: DisplayItem, candidate: DisplayItem, offset: Leeway['offset']): DisplayItem {
  if (original.kind === 'path' && candidate.kind === 'path') {
    const subpaths = original.shape.subpaths.map((points) => transform(points, [1, 0, 0, 1, offset.x, offset.y]));
    const context = { ...candidate.context, clip: original.context.clip };
    return { ...candidate, context, shape: { ...candidate.shape, subpaths } };
  }
  const [from, to] = [boundsOfItem(candidate) as Box, translate(boundsOfItem(original) as Box, offset)];
  if (candidate.kind !== 'image') return candidate.kind === 'annotation' ? { ...candidate, box: to } : candidate;
  const context = { ...candidate.context, clip: original.context.clip };
  return { ...candidate, context, matrix: multiply(candidate.matrix, [1, 0, 0, 1, to.x - from.x, to.y - from.y]) };
}
