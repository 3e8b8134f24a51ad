import { boxOf, type Point, toPixels, without } from '../../model/box.js';
import type { Pair } from '../../model/sides.js';
import type { Frame } from '../../raster/frame.js';
import type { Arena } from '../../raster/kernels.js';
import { alignFrames } from '../../raster/shift.js';
import type { PageFrames } from './overlay.js';

/** The shift within `reach` of the page's that fits best outside the masks, so that what they hide has no say in it. */
export function alignMasked(arena: Arena, frames: Pair<Frame>, reach: number, page: PageFrames): Point {
  const open = page.masks.blanks
    .map((box) => toPixels(box, page.dpi))
    .reduce((parts, hole) => parts.flatMap((part) => without(part, hole)), [boxOf(frames.original)]);
  return alignFrames(arena, frames, reach, page.shift, open);
}
