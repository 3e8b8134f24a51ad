import { overlay, type PageFrames } from '../checks/pixels/overlay.js';
import { drawSsimMap } from '../checks/pixels/scores.js';
import {
  areaOf,
  type Box,
  bottomOf,
  boxFromEdges,
  boxOf,
  clip,
  grow,
  rightOf,
  type Size,
  toPixels,
  translate,
} from '../model/box.js';
import { SIDES } from '../model/sides.js';
import { allocateFrame, type Frame, forEachRow, frameLoader, pixelsOf } from '../raster/frame.js';
import { type Arena, withArena } from '../raster/kernels.js';
import { pixelTask } from '../raster/offload.js';
import { encodePng } from '../raster/png.js';
import { lumaOf, opposite } from '../raster/shift.js';

const MARK_COLOUR = Buffer.of(225, 20, 80);

export type Picture = 'original' | 'candidate' | 'regions' | 'difference' | 'ssimMap';

/** The wanted pictures of a pair of pages, as PNG files' bytes. `regions` are in points. */
export const drawPictures = pixelTask(
  'drawPictures',
  async (page: PageFrames, wanted: Picture[], regions: Box[]): Promise<Partial<Record<Picture, Uint8Array>>> => {
    const load = await frameLoader(page.files);
    return withArena((arena) => {
      const pictures: Partial<Record<Picture, Uint8Array>> = {};
      const encode = (frame: Frame): Buffer => encodePng(pixelsOf(arena, frame), frame, 3);
      const whole = load(arena);
      const sides = SIDES.filter((side) => wanted.includes(side));
      // Both or neither, since the HTML report stores the candidate as its difference from the original.
      const grey = sides.every((side) => arena.kernels.isGrey(whole[side].address, areaOf(whole[side])));
      for (const side of sides)
        pictures[side] = grey
          ? encodeGrey(arena, whole[side], () => lumaOf(arena, whole[side]).address)
          : encode(whole[side]);
      if (wanted.includes('regions')) {
        const boxes = regions.map((box) => translate(toPixels(box, page.dpi), opposite(page.shift)));
        pictures.regions = arena.scoped(() => encode(marked(arena, whole.candidate, boxes, page.dpi)));
      }
      const { frames } = overlay(arena, whole, page);
      const { original, candidate } = frames;
      if (wanted.includes('ssimMap')) pictures.ssimMap = encodeGrey(arena, original, () => drawSsimMap(arena, frames));
      if (wanted.includes('difference')) {
        const difference = allocateFrame(arena, original);
        arena.kernels.amplifyDifference(original.address, candidate.address, areaOf(original) * 3, difference.address);
        pictures.difference = encode(difference);
      }
      return pictures;
    });
  },
);

function encodeGrey(arena: Arena, size: Size, draw: () => number): Buffer {
  return arena.scoped(() => encodePng(arena.bytes(draw(), areaOf(size)), size, 1));
}

/** A copy of a frame with an outline around each box. */
function marked(arena: Arena, frame: Frame, boxes: Box[], dpi: number): Frame {
  const copy = allocateFrame(arena, frame);
  const pixels = pixelsOf(arena, copy);
  pixels.set(pixelsOf(arena, frame));
  const line = Math.ceil(dpi / 60);
  for (const box of boxes) {
    const outer = clip(grow(box, 2 * line), boxOf(frame));
    const [left, top, right, bottom] = [outer.x, outer.y, rightOf(outer), bottomOf(outer)];
    const sides = [
      boxFromEdges(left, top, right, top + line),
      boxFromEdges(left, bottom - line, right, bottom),
      boxFromEdges(left, top, left + line, bottom),
      boxFromEdges(right - line, top, right, bottom),
    ].map((side) => clip(side, boxOf(frame)));
    for (const side of sides)
      if (side.width > 0) forEachRow(frame, side, (start, end) => pixels.fill(MARK_COLOUR, start, end));
  }
  return copy;
}
