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
} from '../../model/box.js';
import type { Pair } from '../../model/sides.js';
import type { Frame } from '../../raster/frame.js';
import type { Arena } from '../../raster/kernels.js';
import { alignFrames } from '../../raster/shift.js';
import type { PageFrames } from './overlay.js';

/** The shift within `reach` of the page's that fits best outside the masks, so that what they hide has no say in it. */
export function alignMasked(arena: Arena, frames: Pair<Frame>, reach: number, page: PageFrames): Point {
  const { blanks, slides } = page.masks;
  const open = [...blanks, ...slides.map(({ box, turn }) => onPage(box, turn))]
    .map((box) => toPixels(box, page.dpi))
    .reduce((parts, hole) => parts.flatMap((part) => without(part, hole)), [boxOf(frames.original)]);
  return alignFrames(arena, frames, reach, page.shift, open);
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
