import {
  areaOf,
  type Box,
  bottomOf,
  boxOf,
  clip,
  grow,
  POINTS_PER_INCH,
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
import { onPage, type PixelMasks, type Slide, type Turn, upright } from '../geometry.js';

/** Where a pair of frames lies on its pages, in pixels. */
export interface Placement {
  dpi: number;
  /** The page's pixel that is each frame's first. */
  origin: Pair<Point>;
  /** The translation applied to the candidate's page. */
  shift: Point;
}

/** A frame turned so that a line of text runs from left to right. */
export interface UprightFrame {
  /** The pixels of the page that it holds. */
  bounds: Box;
  /** The offset of a pixel's first byte. */
  at(x: number, y: number): number;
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
    for (const slide of masks.slides)
      if (slide.side === side) applySlide(pixels, turnFrame(frame, origin[side], slide.turn), slide, dpi);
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

export function turnFrame(frame: Size, origin: Point, turn: Turn): UprightFrame {
  const offsetOf = (x: number, y: number): number => {
    const pixel = onPage({ x, y, width: 1, height: 1 }, turn);
    return ((pixel.y - origin.y) * frame.width + pixel.x - origin.x) * 3;
  };
  const first = offsetOf(0, 0);
  const [across, down] = [offsetOf(1, 0) - first, offsetOf(0, 1) - first];
  return { bounds: upright(translate(boxOf(frame), origin), turn), at: (x, y) => first + x * across + y * down };
}

/** The pixels at the ends of the box are background, and fill what is vacated. */
function applySlide(pixels: Buffer, { bounds, at }: UprightFrame, { box, steps }: Slide, dpi: number): void {
  const inPixels = (points: number): number => Math.round((points * dpi) / POINTS_PER_INCH);
  const area = clip(toPixels(box, dpi), bounds);
  let step = 0;
  const sources = Array.from({ length: area.width }, (_, index) => {
    while (inPixels(steps[step + 1]?.from ?? Infinity) <= area.x + index) step++;
    return Math.max(0, Math.min(index - inPixels(steps[step]?.by ?? 0), area.width - 1));
  });
  for (let y = area.y; y < bottomOf(area); y++) {
    const row = sources.map((source) => pixels.readUIntBE(at(area.x + source, y), 3));
    for (const [index, colour] of row.entries()) pixels.writeUIntBE(colour, at(area.x + index, y), 3);
  }
}
