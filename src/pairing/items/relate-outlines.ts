import { centreOf, type Point } from '../../model/box.js';
import { farthest } from '../../model/drift.js';
import { boundsOfPoints, cornersOf } from '../../model/matrix.js';
import { everyStep, liesAlong, thicknessOf } from '../../model/polylines.js';
import { type Change, isBeyond, LEAST_WIDTH_CHANGE, type Leeway, type Relation, ROUNDING } from './change.js';
import type { FillMark, RectMark, StrokeMark } from './marks.js';
import { penChanges, widthChanges } from './pen.js';
import { relateBoxes } from './relate-boxes.js';

/** A fill whose mean thickness is below this many points is a line, and one above it may drift edge by edge. */
const THIN = 4;
/** A stroke no larger than this is a symbol or a letter, which must keep its shape closely. */
const SMALL = 12;

export type Outlined = RectMark | FillMark | StrokeMark;

export function relateOutlines(a: Outlined, b: Outlined, leeway: Leeway): Relation {
  const from = linesOf(a);
  const to = linesOf(b);
  const p = boundsOfPoints(from);
  const q = boundsOfPoints(to);
  const by = { x: centreOf(q).x - centreOf(p).x, y: centreOf(q).y - centreOf(p).y };
  const changes: Change[] = [];
  let isCoarse = Math.max(p.width, p.height) > SMALL;
  if (a.stroke && b.stroke) {
    changes.push(...penChanges(a.stroke, b.stroke, a.kind === 'stroke' ? a : undefined, leeway));
    const startsAlike = everyStep(
      from[0]?.slice(0, 4) ?? [],
      to[0]?.slice(0, 4) ?? [],
      (step) => !isBeyond(step, { drift: leeway.drift, offset: by }),
    );
    const isWrittenAlike =
      a.kind === 'stroke' &&
      b.kind === 'stroke' &&
      a.closed === b.closed &&
      (a.stroke.dash.length === 0 || startsAlike);
    if (!isWrittenAlike && changes.length === 0) changes.push({ kind: 'shape', property: 'outline', weight: 'unsure' });
  } else if (a.kind === 'fill' && b.kind === 'fill' && a.evenOdd !== b.evenOdd)
    changes.push({ kind: 'shape', property: 'fill rule', weight: 'unsure' });

  const isSameSize =
    Math.max(Math.abs(p.width - q.width), Math.abs(p.height - q.height)) <= 2 * farthest(leeway.drift) + ROUNDING;
  const follows = (reach: number): boolean => isSameSize && followsWithin(from, to, by, reach);
  const isRigid =
    from.length === to.length &&
    from.every((points, index) =>
      everyStep(points, to[index] as number[], (step) => Math.hypot(step.x - by.x, step.y - by.y) <= ROUNDING / 4),
    );
  if (!a.stroke && !isRigid) {
    const [before, after] = [a, b].map((mark) => thicknessOf(linesOf(mark), mark.kind === 'fill' && mark.evenOdd)) as [
      number,
      number,
    ];
    const apart = Math.abs(after - before);
    isCoarse = Math.min(before, after) > THIN && apart <= 2 * farthest(leeway.drift);
    // A ring or a frame whose edges all moved by no more than its width changed.
    const isLong = Math.max(p.width, p.height) > Math.max(SMALL, 4 * before);
    if (
      !isCoarse &&
      isLong &&
      apart >= LEAST_WIDTH_CHANGE &&
      before <= THIN &&
      liesAlong(from, to, by, Math.SQRT2 * apart + ROUNDING)
    ) {
      return { by, moved: false, changes: [...changes, ...widthChanges(before, after)] };
    }
    if (!isCoarse && apart > ROUNDING / 2 && follows(ROUNDING))
      changes.push({ kind: 'shape', property: 'outline', weight: 'unsure' });
  }
  if (isRigid || follows(Math.min(ROUNDING / 2, farthest(leeway.drift))))
    return { by, moved: isBeyond(by, leeway), changes };
  const reach = Math.min(leeway.drift.right, leeway.drift.down);
  if (isSameSize && followsWithin(from, to, leeway.offset, reach)) {
    return {
      by,
      moved: false,
      changes: isCoarse ? changes : [...changes, { kind: 'shape', property: 'outline', weight: 'unsure' }],
    };
  }
  if (isBeyond(by, leeway) && follows(Math.max(reach, ROUNDING))) return { by, moved: true, changes };
  const resized = relateBoxes(p, q, 'size', leeway).changes;
  return {
    by,
    moved: false,
    changes: [
      ...changes.filter(({ weight }) => weight !== 'unsure'),
      ...(resized.length > 0 ? resized : [{ kind: 'shape', property: 'outline', weight: 'likely' } as const]),
    ],
  };
}

export function followsWithin(from: number[][], to: number[][], offset: Point, reach: number): boolean {
  const isNear = ({ x, y }: Point): boolean => Math.max(Math.abs(x - offset.x), Math.abs(y - offset.y)) <= reach + 1e-6;
  const pointByPoint =
    from.length === to.length && from.every((points, index) => everyStep(points, to[index] as number[], isNear));
  return pointByPoint || liesAlong(from, to, offset, reach);
}

function linesOf(mark: Outlined): number[][] {
  if (mark.kind !== 'rect') return mark.lines;
  const corners = cornersOf(mark.box);
  return [[...corners, ...corners.slice(0, 2)]];
}
