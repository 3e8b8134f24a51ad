import { type Box, boxOf, clip, POINTS_PER_INCH, type Point, toPixels, translate } from '../model/box.js';
import type { PixelMasks } from '../model/masks.js';
import { type Pair, SIDES } from '../model/sides.js';
import { type Frame, forEachRow, pixelsOf } from './frame.js';
import type { Arena } from './kernels.js';
import { opposite } from './shift.js';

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
    const inFrame = (box: Box): Box => clip(translate(box, opposite(origin[side])), boxOf(frame));
    for (const slide of masks.slides.filter((each) => each.side === side)) {
      const dx = Math.round((slide.dx * dpi) / POINTS_PER_INCH);
      const box = toPixels(slide.box, dpi);
      const swept = inFrame({ ...box, x: box.x + Math.min(dx, 0), width: box.width + Math.abs(dx) });
      if (Math.abs(dx) < swept.width)
        forEachRow(frame, swept, (start, end) => slideRow(pixels.subarray(start, end), dx * 3));
    }
    for (const blank of masks.blanks) {
      const box = toPixels(blank, dpi);
      const own = inFrame(side === 'original' ? box : translate(box, opposite(shift)));
      if (own.width > 0) forEachRow(frame, own, (start, end) => pixels.fill(255, start, end));
    }
  }
}

/** The pixel at the trailing end is background, and fills what is vacated. */
function slideRow(row: Buffer, bytes: number): void {
  if (bytes < 0) row.copyWithin(0, -bytes).fill(Buffer.from(row.subarray(-3)), row.length + bytes);
  else row.copyWithin(bytes, 0).fill(Buffer.from(row.subarray(0, 3)), 0, bytes);
}
