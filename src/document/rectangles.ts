import type { Box } from '../model/box.js';
import { boundsOfPoints } from '../model/matrix.js';
import { lengthOf, segmentsOf } from '../model/polylines.js';
import type { Shape } from './display-list.js';

/** Points by which a side may slant. */
export const SLANT = 1e-3;

const clipOutlines = new WeakMap<Shape, { box: Box; isRectangle: boolean }>();

/** The box that a polyline runs round, if it is one with level and upright sides. */
export function rectangleOf(points: number[]): Box | undefined {
  if (points.length < 8 || points.length > 12) return undefined;
  const sides = segmentsOf([[...points, ...points.slice(0, 2)]]).filter((side) => lengthOf(side) > SLANT);
  const box = boundsOfPoints([points]);
  const perimeter = sides.reduce((sum, side) => sum + lengthOf(side), 0);
  const isWhole = sides.length <= 4 && Math.abs(perimeter - 2 * (box.width + box.height)) < 10 * SLANT;
  return isWhole && sides.every(isSquare) ? box : undefined;
}

export function outlineOfClip(shape: Shape): { box: Box; isRectangle: boolean } {
  let outline = clipOutlines.get(shape);
  if (!outline) {
    const [first = [], second] = shape.subpaths;
    outline = { box: boundsOfPoints(shape.subpaths), isRectangle: !second && rectangleOf(first) !== undefined };
    clipOutlines.set(shape, outline);
  }
  return outline;
}

export function isSquare([x = 0, y = 0, toX = 0, toY = 0]: number[]): boolean {
  return Math.min(Math.abs(toX - x), Math.abs(toY - y)) <= SLANT;
}
