import type { Matrix } from '../../../model/matrix.js';
import { onceFor } from '../../../model/once.js';
import type { Shape } from '../../display-list.js';
import { boundsOfShape } from '../../shapes.js';
import type { Attributes } from '../../snapshot/item.js';
import { FINE_STEP, shapeHash, unusual } from '../../snapshot/measures.js';

const DEGREES = 180 / Math.PI;

/** The same wherever the shape lies. */
export const outlineHash = onceFor((shape: Shape) => {
  const { x, y } = boundsOfShape(shape).box;
  const lengths: number[] = [];
  for (const points of shape.subpaths)
    for (let at = 0; at < points.length; at++) lengths.push((points[at] as number) - (at % 2 ? y : x));
  return shapeHash(lengths, `${shape.subpaths.map(({ length }) => length)} ${shape.closed}`);
});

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
