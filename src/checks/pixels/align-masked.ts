import { onPage } from '../../masks/geometry.js';
import {
  areaOf,
  type Box,
  bottomOf,
  boxFromEdges,
  boxOf,
  clip,
  overlaps,
  type Point,
  rightOf,
  toPixels,
  translate,
} from '../../model/box.js';
import { mapSides, type Pair } from '../../model/sides.js';
import type { Frame } from '../../raster/frame.js';
import type { Arena } from '../../raster/kernels.js';
import { lumaOf, opposite, overlapOf, type Plane, shiftsWithin } from '../../raster/shift.js';
import type { PageFrames } from './overlay.js';

/** The shift within `reach` of the page's that fits best outside the masks, so that what they hide has no say in it. */
export function alignMasked(arena: Arena, frames: Pair<Frame>, reach: number, page: PageFrames): Point {
  const { blanks, slides } = page.masks;
  const open = [...blanks, ...slides.map(({ box, turn }) => onPage(box, turn))]
    .map((box) => toPixels(box, page.dpi))
    .reduce((parts, hole) => parts.flatMap((part) => without(part, hole)), [boxOf(frames.original)]);
  return arena.scoped(() => {
    const planes = mapSides((side) => lumaOf(arena, frames[side]));
    let best = { shift: page.shift, difference: Infinity };
    for (const shift of shiftsWithin(reach, page.shift)) {
      const overlap = overlapOf(planes, shift).original;
      const parts = open.map((part) => clip(part, overlap)).filter((part) => areaOf(part) > 0);
      const area = parts.reduce((sum, part) => sum + areaOf(part), 0);
      const difference = sumOver(arena, planes, parts, shift, best.difference * area + 1) / area;
      if (difference < best.difference) best = { shift, difference };
    }
    return best.shift;
  });
}

/** Gives up at `limit`. */
function sumOver(
  arena: Arena,
  { original, candidate }: Pair<Plane>,
  parts: Box[],
  shift: Point,
  limit: number,
): number {
  const start = (plane: Plane, { x, y }: Point): number => plane.address + y * plane.stride + x;
  let sum = 0;
  for (const part of parts) {
    if (sum >= limit) break;
    const [a, b] = [start(original, part), start(candidate, translate(part, opposite(shift)))];
    sum += arena.kernels.sumDifferences(a, original.stride, b, candidate.stride, part.width, part.height, limit - sum);
  }
  return sum;
}

function without(box: Box, hole: Box): Box[] {
  if (!overlaps(box, hole)) return [box];
  const inner = clip(hole, box);
  return [
    boxFromEdges(box.x, box.y, rightOf(box), inner.y),
    boxFromEdges(box.x, inner.y, inner.x, bottomOf(inner)),
    boxFromEdges(rightOf(inner), inner.y, rightOf(box), bottomOf(inner)),
    boxFromEdges(box.x, bottomOf(inner), rightOf(box), bottomOf(box)),
  ].filter((part) => areaOf(part) > 0);
}
