import { type Box, centreOf, encloses, grow, overlaps, rightOf } from '../../../model/box.js';
import { indexBoxes } from '../../../model/box-index.js';
import { boundsOfPoints, type Matrix } from '../../../model/matrix.js';
import { segmentsOf } from '../../../model/polylines.js';
import type { Shape } from '../../display-list.js';
import type { Attributes } from '../../snapshot/item.js';
import { FINE_STEP, shapeHash, unusual } from '../../snapshot/measures.js';

const DEGREES = 180 / Math.PI;
/** In points. */
const HAIR = 1e-3;

export const boundsOfShape = remembered((shape) => {
  const box = boundsOfPoints(shape.subpaths);
  const [points = [], second] = shape.subpaths;
  return { box, isBox: !second && runsRound(points, box) };
});

/** The same wherever the shape lies. */
export const outlineHash = remembered((shape) => {
  const { x, y } = boundsOfShape(shape).box;
  const lengths: number[] = [];
  for (const points of shape.subpaths)
    for (let at = 0; at < points.length; at++) lengths.push((points[at] as number) - (at % 2 ? y : x));
  return shapeHash(lengths, `${shape.subpaths.map(({ length }) => length)} ${shape.closed}`);
});

const sidesNear = remembered(({ subpaths }) => {
  const sides = segmentsOf(subpaths.map((points) => [...points, ...points.slice(0, 2)]));
  return indexBoxes(sides, (side) => grow(boundsOfPoints([side]), HAIR));
});

/** Where a box lies, with regard to the area that a shape fills. */
export function whereIs(box: Box, shape: Shape): 'inside' | 'outside' | 'across' {
  const { box: bounds, isBox } = boundsOfShape(shape);
  if (!overlaps(bounds, box)) return 'outside';
  if (isBox) return encloses(bounds, box) ? 'inside' : 'across';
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

/** How text or an image is turned. Angles are in degrees, against the clock. */
export function turnOf([a, b, c, d]: Matrix): Attributes {
  // On the page y points down, so what is upright has a negative determinant.
  const determinant = a * d - b * c;
  const angle = Math.atan2(-b, a) * DEGREES;
  return {
    angle: unusual(angle < -179.9 ? angle + 360 : angle, 0, FINE_STEP),
    slant: unusual(Math.atan2(a * c + b * d, Math.abs(determinant)) * DEGREES, 0, FINE_STEP),
    mirrored: determinant > 0,
  };
}

/** For a side whose bounds overlap the box: whether the box has corners on both hands of it. */
function passesThrough([x = 0, y = 0, toX = 0, toY = 0]: number[], box: Box): boolean {
  const centre = centreOf(box);
  const reach = (Math.abs(toY - y) * box.width + Math.abs(toX - x) * box.height) / 2;
  return Math.abs((toY - y) * (centre.x - x) - (toX - x) * (centre.y - y)) < reach;
}

/** Whether a polyline goes once round a box, from corner to corner. */
function runsRound(points: number[], box: Box): boolean {
  if (points.length !== 8 && points.length !== 10) return false;
  let corners = '';
  for (let at = 0; at < points.length; at += 2) {
    const [x, y] = [(points[at] as number) - box.x, (points[at + 1] as number) - box.y];
    if (Math.min(x, box.width - x) > HAIR || Math.min(y, box.height - y) > HAIR) return false;
    corners += (x > box.width / 2 ? 1 : 0) + (y > box.height / 2 ? 2 : 0);
  }
  return '01320132'.includes(corners) || '02310231'.includes(corners);
}

function remembered<T>(make: (shape: Shape) => T): (shape: Shape) => T {
  const known = new WeakMap<Shape, T>();
  return (shape) => {
    if (!known.has(shape)) known.set(shape, make(shape));
    return known.get(shape) as T;
  };
}
