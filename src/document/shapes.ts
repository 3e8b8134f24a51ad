import { type Box, centreOf, encloses, grow, overlaps, rightOf } from '../model/box.js';
import { indexBoxes } from '../model/box-index.js';
import { boundsOfPoints } from '../model/matrix.js';
import { onceFor } from '../model/once.js';
import { lengthOf, segmentsOf } from '../model/polylines.js';
import type { Shape } from './display-list.js';

/** Points by which a side may slant. */
export const SLANT = 1e-3;

/** The box that a polyline runs round, if it is one with level and upright sides. */
export function rectangleOf(points: number[]): Box | undefined {
  if (points.length < 8 || points.length > 12) return undefined;
  const sides = segmentsOf([[...points, ...points.slice(0, 2)]]).filter((side) => lengthOf(side) > SLANT);
  const box = boundsOfPoints([points]);
  const perimeter = sides.reduce((sum, side) => sum + lengthOf(side), 0);
  const isWhole = sides.length <= 4 && Math.abs(perimeter - 2 * (box.width + box.height)) < 10 * SLANT;
  return isWhole && sides.every(isSquare) ? box : undefined;
}

export const boundsOfShape = onceFor(({ subpaths }: Shape) => {
  const [first = [], second] = subpaths;
  return { box: boundsOfPoints(subpaths), isRectangle: !second && rectangleOf(first) !== undefined };
});

const sidesNear = onceFor(({ subpaths }: Shape) => {
  const sides = segmentsOf(subpaths.map((points) => [...points, ...points.slice(0, 2)]));
  return indexBoxes(sides, (side) => grow(boundsOfPoints([side]), SLANT));
});

/** Where a box lies, with regard to the area that a shape fills. */
export function whereIs(box: Box, shape: Shape): 'inside' | 'outside' | 'across' {
  const { box: bounds, isRectangle } = boundsOfShape(shape);
  if (!overlaps(bounds, box)) return 'outside';
  if (isRectangle) return encloses(bounds, box) ? 'inside' : 'across';
  const near = sidesNear(shape);
  if (near(box).some((side) => passesThrough(side, box))) return 'across';
  const { x, y } = centreOf(box);
  let winding = 0;
  for (const [fromX = 0, fromY = 0, toX = 0, toY = 0] of near({ x, y, width: rightOf(bounds) - x + 1, height: 0 })) {
    const crosses = fromY > y !== toY > y && fromX + ((y - fromY) * (toX - fromX)) / (toY - fromY) > x;
    if (crosses) winding += Math.sign(toY - fromY);
  }
  return (shape.evenOdd ? winding % 2 : winding) === 0 ? 'outside' : 'inside';
}

export function isSquare([x = 0, y = 0, toX = 0, toY = 0]: number[]): boolean {
  return Math.min(Math.abs(toX - x), Math.abs(toY - y)) <= SLANT;
}

/** For a side whose bounds overlap the box: whether the box has corners on both hands of it. */
function passesThrough([x = 0, y = 0, toX = 0, toY = 0]: number[], box: Box): boolean {
  const centre = centreOf(box);
  const reach = (Math.abs(toY - y) * box.width + Math.abs(toX - x) * box.height) / 2;
  return Math.abs((toY - y) * (centre.x - x) - (toX - x) * (centre.y - y)) < reach;
}
