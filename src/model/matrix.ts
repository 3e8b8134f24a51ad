import { type Box, bottomOf, boxFromEdges, rightOf } from './box.js';

/** PDF's six numbers: x' = a x + c y + e, and y' = b x + d y + f. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** Applies `first`, and then `then`. */
export function multiply(first: Matrix, then: Matrix): Matrix {
  const [a, b, c, d, e, f] = first;
  const [p, q, r, s, t, u] = then;
  return [a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, e * p + f * r + t, e * q + f * s + u];
}

/** Undefined for a matrix that flattens the plane. */
export function invert([a, b, c, d, e, f]: Matrix): Matrix | undefined {
  const det = a * d - b * c;
  if (det === 0) return undefined;
  return [d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det];
}

export function toMatrix(numbers: number[] | undefined): Matrix {
  return numbers?.length === 6 ? (numbers as unknown as Matrix) : IDENTITY;
}

/** How much it enlarges lengths, on average. */
export function scaleOf([a, b, c, d]: Matrix): number {
  return Math.sqrt(Math.abs(a * d - b * c));
}

/** Points are flat lists of x and y. */
export function transform(points: readonly number[], [a, b, c, d, e, f]: Matrix): number[] {
  const moved = new Array<number>(points.length);
  for (let at = 0; at < points.length; at += 2) {
    const x = points[at] as number;
    const y = points[at + 1] as number;
    moved[at] = a * x + c * y + e;
    moved[at + 1] = b * x + d * y + f;
  }
  return moved;
}

export function cornersOf(box: Box): number[] {
  const right = rightOf(box);
  const bottom = bottomOf(box);
  return [box.x, box.y, right, box.y, right, bottom, box.x, bottom];
}

/** Without points, it is empty and at the origin. */
export function boundsOfPoints(lists: readonly (readonly number[])[]): Box {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (const points of lists) {
    for (let at = 0; at < points.length; at += 2) {
      const x = points[at] as number;
      const y = points[at + 1] as number;
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < top) top = y;
      if (y > bottom) bottom = y;
    }
  }
  return left > right ? boxFromEdges(0, 0, 0, 0) : boxFromEdges(left, top, right, bottom);
}

export function transformBox(box: Box, matrix: Matrix): Box {
  return boundsOfPoints([transform(cornersOf(box), matrix)]);
}

/** From a page's user space, in which `shown` is its visible box, to points from its top left as displayed. */
export function fromUserSpace(shown: Box, degrees: number, unit: number): Matrix {
  const [left, bottom, right, top] = [shown.x, shown.y, rightOf(shown), bottomOf(shown)];
  const turned: Record<number, Matrix> = {
    90: [0, 1, 1, 0, -bottom, -left],
    180: [-1, 0, 0, 1, right, -bottom],
    270: [0, -1, -1, 0, top, right],
  };
  return multiply(turned[((degrees % 360) + 360) % 360] ?? [1, 0, 0, -1, -left, top], [unit, 0, 0, unit, 0, 0]);
}
