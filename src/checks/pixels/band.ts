// A PPM frame, read in strips that pass through one small buffer. Fresh memory for a page costs more than comparing it.

import { type Box, boxOf, clip, grow, overlaps, union } from '../../model/box.js';
import type { FrameFile } from '../../model/frames.js';
import { mapSides, type Pair } from '../../model/sides.js';
import { drawnPart, type Frame, readRows, sameFrames } from '../../raster/frame.js';
import type { Arena } from '../../raster/kernels.js';

/**
 * The rows from `margin` above the first difference of two frames of one size to as far below the last, in whole
 * strips of `step` rows. Null if they are equal.
 */
export function differingBand(arena: Arena, files: Pair<FrameFile>, step: number, margin: number): Box | null {
  const page = boxOf(files.original);
  const read = (strip: Box): Pair<Frame> => mapSides((side) => readRows(arena, files[side], strip));
  const differs = (strip: Box): boolean => arena.scoped(() => !sameFrames(arena, read(strip)));
  const strips = stripsOf(page, step).filter((strip) => overlaps(strip, drawnPart(files.original)));
  const first = strips.find(differs);
  if (!first) return null;
  return clip(grow(union(first, strips.findLast(differs) ?? first), 0, Math.ceil(margin / step) * step), page);
}

function stripsOf(page: Box, step: number): Box[] {
  return Array.from({ length: Math.ceil(page.height / step) }, (_, index) =>
    clip({ ...page, y: index * step, height: step }, page),
  );
}
