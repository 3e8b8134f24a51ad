import {
  areaOf,
  bottomOf,
  boxOf,
  clip,
  grow,
  type Point,
  rightOf,
  type Size,
  toPixels,
  translate,
} from '../../model/box.js';
import { type Pair, SIDES } from '../../model/sides.js';
import { type Frame, forEachRow, pixelsOf } from '../../raster/frame.js';
import type { Arena } from '../../raster/kernels.js';
import { opposite } from '../../raster/shift.js';
import type { PixelMasks } from '../geometry.js';

/** Where a pair of frames lies on its pages, in pixels. */
export interface Placement {
  dpi: number;
  /** The page's pixel that is each frame's first. */
  origin: Pair<Point>;
  /** The translation applied to the candidate's page. */
  shift: Point;
}

export function applyMasks(
  arena: Arena,
  frames: Pair<Frame>,
  masks: PixelMasks,
  { dpi, origin, shift }: Placement,
): void {
  for (const side of SIDES) {
    const frame = frames[side];
    const pixels = pixelsOf(arena, frame);
    for (const blank of masks.blanks) {
      const box = translate(toPixels(blank, dpi), opposite(origin[side]));
      const own = clip(side === 'original' ? box : translate(box, opposite(shift)), boxOf(frame));
      if (own.width > 0) forEachRow(frame, own, (start, end) => pixels.fill(255, start, end));
    }
  }
}

/** Tells the second look to leave out the blanks, and the pixels that may have drifted into or out of one. */
export function skipBlanks(arena: Arena, frame: Size, masks: PixelMasks, placement: Placement, drift: number): void {
  const edges = masks.blanks
    .map((blank) => translate(grow(toPixels(blank, placement.dpi), drift), opposite(placement.origin.original)))
    .map((box) => clip(box, boxOf(frame)))
    .flatMap((box) => (areaOf(box) > 0 ? [box.x, box.y, rightOf(box), bottomOf(box)] : []));
  const bytes = new Uint8Array(Int32Array.from(edges).buffer);
  const address = arena.allocate(bytes.length);
  arena.bytes(address, bytes.length).set(bytes);
  arena.kernels.skipBoxes(address, edges.length / 4);
}
