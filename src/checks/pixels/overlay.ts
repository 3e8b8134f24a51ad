import type { PixelMasks } from '../../masks/geometry.js';
import { applyMasks } from '../../masks/pixels/apply.js';
import { areaOf, type Box, bottomOf, boxFromEdges, type Point, rightOf, translate } from '../../model/box.js';
import type { FrameFile } from '../../model/frames.js';
import { mapSides, type Pair } from '../../model/sides.js';
import { cropInPlace, type Frame, pixelsOf } from '../../raster/frame.js';
import type { Arena } from '../../raster/kernels.js';
import { NO_SHIFT, overlapOf } from '../../raster/shift.js';

/** Levels by which paper may vary. */
const PAPER_NOISE = 8;

/** The whole frames of a pair of pages, and how to lay them over each other. */
export interface PageFrames {
  files: Pair<FrameFile>;
  dpi: number;
  masks: PixelMasks;
  /** The translation applied to the candidate, in pixels. */
  shift: Point;
}

/** Frames of one size. */
export interface Overlay {
  frames: Pair<Frame>;
  /** The original's pixel at which they begin. */
  origin: Point;
  /** Marks in the strips that a shift left outside, in the original's pixels. */
  strays: Box[];
}

/** Masks the frames and cuts them down to their overlap, in place. */
export function overlay(arena: Arena, frames: Pair<Frame>, { dpi, masks, shift }: PageFrames): Overlay {
  applyMasks(arena, frames, masks, { dpi, shift, origin: mapSides(() => NO_SHIFT) });
  const overlap = overlapOf(frames, shift);
  const strays = [
    ...marksOutside(arena, frames.original, overlap.original),
    ...marksOutside(arena, frames.candidate, overlap.candidate).map((box) => translate(box, shift)),
  ];
  return {
    frames: mapSides((side) => cropInPlace(arena, frames[side], overlap[side])),
    origin: overlap.original,
    strays,
  };
}

/** Outside `kept`, a pixel must be white, or continue what lies at its edge as a background that bleeds off does. */
function marksOutside(arena: Arena, frame: Frame, kept: Box): Box[] {
  if (areaOf(kept) === areaOf(frame)) return [];
  const pixels = pixelsOf(arena, frame);
  const [right, bottom] = [rightOf(kept), bottomOf(kept)];
  const isMark = (x: number, y: number): boolean => {
    const at = (y * frame.width + x) * 3;
    const edge =
      (Math.max(kept.y, Math.min(y, bottom - 1)) * frame.width + Math.max(kept.x, Math.min(x, right - 1))) * 3;
    let [fromWhite, fromEdge] = [0, 0];
    for (let channel = 0; channel < 3; channel++) {
      const value = pixels[at + channel] as number;
      fromWhite = Math.max(fromWhite, 255 - value);
      fromEdge = Math.max(fromEdge, Math.abs(value - (pixels[edge + channel] as number)));
    }
    return Math.min(fromWhite, fromEdge) > PAPER_NOISE;
  };
  const marks: Box[] = [];
  // The last row and column are only partly on the page.
  const scan = (y: number, from: number, to: number): void => {
    for (let x = from; x < to; x++) if (isMark(x, y)) marks.push(boxFromEdges(x, y, x + 1, y + 1));
  };
  for (let y = 0; y < frame.height - 1; y++) {
    const beside = y >= kept.y && y < bottom;
    scan(y, 0, beside ? kept.x : frame.width - 1);
    if (beside) scan(y, right, frame.width - 1);
  }
  return marks;
}
