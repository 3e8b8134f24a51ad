// Geometry of polylines, which are flat lists of x and y.
import { type Box, encloses, grow, type Point } from './box.js';
import { indexBoxes } from './box-index.js';
import { boundsOfPoints } from './matrix.js';

type Polylines = readonly (readonly number[])[];

/** Below this many segments, trying each is quicker than an index. */
const FEW_SEGMENTS = 48;
/** A side this many times as long as the reach can cut across between corners that both have. */
const LONG = 20;

/** Whether each corner of either, and the middle of each long side, lies within `reach` of the other, once `b` is moved back by `offset`. */
export function liesAlong(a: Polylines, b: Polylines, offset: Point, reach: number): boolean {
  return staysNear(a, b, offset, reach) && staysNear(b, a, { x: -offset.x, y: -offset.y }, reach);
}

function staysNear(a: Polylines, b: Polylines, offset: Point, reach: number): boolean {
  const segments = segmentsOf(b);
  const near =
    segments.length > FEW_SEGMENTS
      ? indexBoxes(segments, (segment) => grow(boundsOfPoints([segment]), reach + 1e-6))
      : undefined;
  const isNear = (x: number, y: number): boolean =>
    (near?.({ x, y, width: 0, height: 0 }) ?? segments).some((segment) => distanceTo(segment, x, y) <= reach);
  return a.every((points) => {
    for (let at = 0; at < points.length; at += 2) {
      const x = (points[at] as number) + offset.x;
      const y = (points[at + 1] as number) + offset.y;
      const dx = (points[at + 2] as number) - (points[at] as number);
      const dy = (points[at + 3] as number) - (points[at + 1] as number);
      if (!isNear(x, y) || (Math.hypot(dx, dy) > LONG * reach && !isNear(x + dx / 2, y + dy / 2))) return false;
    }
    return true;
  });
}

export function segmentsOf(polylines: Polylines): number[][] {
  const segments: number[][] = [];
  for (const points of polylines)
    for (let at = 0; at + 3 < points.length; at += 2) segments.push(points.slice(at, at + 4));
  return segments;
}

export function lengthOf([x = 0, y = 0, toX = 0, toY = 0]: number[]): number {
  return Math.hypot(toX - x, toY - y);
}

/** Twice the area over the perimeter: for a filled line, a ring or a frame, its width. */
export function thicknessOf(contours: Polylines, evenOdd: boolean): number {
  const boxes = contours.map((points) => boundsOfPoints([points]));
  const around = indexBoxes(boxes, (box) => box);
  let area = 0;
  let perimeter = 0;
  for (const [index, points] of contours.entries()) {
    let own = 0;
    for (const segment of segmentsOf([points])) {
      const [x = 0, y = 0, toX = 0, toY = 0] = segment;
      own += x * toY - toX * y;
      perimeter += lengthOf(segment);
    }
    const box = boxes[index] as Box;
    const depth = evenOdd ? around(box).filter((other) => other !== box && encloses(other, box)).length : 0;
    area += evenOdd ? Math.abs(own) * (-1) ** depth : own;
  }
  return Math.abs(area) / perimeter;
}

function distanceTo([x = 0, y = 0, toX = 0, toY = 0]: number[], pointX: number, pointY: number): number {
  const dx = toX - x;
  const dy = toY - y;
  const share = Math.max(0, Math.min(((pointX - x) * dx + (pointY - y) * dy) / (dx * dx + dy * dy) || 0, 1));
  return Math.hypot(x + share * dx - pointX, y + share * dy - pointY);
}

/** Tests how far each point of one polyline lies from the same point of another. */
export function everyStep(from: number[], to: number[], test: (step: Point) => boolean): boolean {
  if (from.length !== to.length) return false;
  for (let at = 0; at < from.length; at += 2) {
    if (!test({ x: (to[at] as number) - (from[at] as number), y: (to[at + 1] as number) - (from[at + 1] as number) }))
      return false;
  }
  return true;
}
