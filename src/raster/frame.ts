import { readFileSync } from 'node:fs';
import { areaOf, type Box, bottomOf, boxOf, clip, type Size } from '../model/box.js';
import type { FrameFile, Rows } from '../model/frames.js';
import { awaitSides, mapSides, type Pair } from '../model/sides.js';
import { readInto } from '../runtime/bytes.js';
import type { Arena } from './kernels.js';

/** Rows of RGB pixels, without padding, in the kernels' memory. */
export interface Frame extends Size {
  address: number;
}

export type FrameLoader = (arena: Arena) => Pair<Frame>;

/** Asynchronous only to load the PNG library. With `band`, the pixels outside its rows may be left unset. */
export async function frameLoader(files: Pair<FrameFile>, band?: Box): Promise<FrameLoader> {
  const readers = await awaitSides(async (side) => (files[side].format === 'ppm' ? readPpm : pngReader()));
  return (arena) => mapSides((side) => readers[side](arena, files[side], band));
}

export function makeFrame(arena: Arena, size: Size, rgb: ArrayLike<number>): Frame {
  const frame = allocateFrame(arena, size);
  pixelsOf(arena, frame).set(rgb);
  return frame;
}

export function allocateFrame(arena: Arena, { width, height }: Size): Frame {
  return { address: arena.allocate(width * height * 3), width, height };
}

export function pixelsOf(arena: Arena, frame: Frame): Buffer {
  return arena.bytes(frame.address, areaOf(frame) * 3);
}

export function sameSize({ original, candidate }: Pair<Size>): boolean {
  return original.width === candidate.width && original.height === candidate.height;
}

export function sameFrames(arena: Arena, frames: Pair<Frame>): boolean {
  return sameSize(frames) && pixelsOf(arena, frames.original).equals(pixelsOf(arena, frames.candidate));
}

/** Cuts a frame down in place, so that no page is held twice. */
export function cropInPlace(arena: Arena, frame: Frame, pixels: Box): Frame {
  const { width, height } = pixels;
  if (width === frame.width) return { address: frame.address + pixels.y * width * 3, width, height };
  const bytes = pixelsOf(arena, frame);
  for (let y = 0; y < height; y++) {
    const start = ((pixels.y + y) * frame.width + pixels.x) * 3;
    bytes.copyWithin(y * width * 3, start, start + width * 3);
  }
  return { address: frame.address, width, height };
}

/** Calls `visit` with the byte offsets at which each row of a box starts and ends. */
export function forEachRow(frame: Size, pixels: Box, visit: (start: number, end: number) => void): void {
  for (let y = pixels.y; y < bottomOf(pixels); y++) {
    const start = (y * frame.width + pixels.x) * 3;
    visit(start, start + pixels.width * 3);
  }
}

/** Some rows of a PPM file, as a frame of their own. */
export function readRows(arena: Arena, file: FrameFile, rows: Box): Frame {
  const frame = allocateFrame(arena, rows);
  fillRows(pixelsOf(arena, frame), file, rows);
  return frame;
}

/** The part of a frame that its file holds. */
export function drawnPart(file: FrameFile): Box {
  return { ...boxOf(file), ...file.band };
}

function readPpm(arena: Arena, file: FrameFile, band: Box = boxOf(file)): Frame {
  const frame = allocateFrame(arena, file);
  const rows = clip(band, boxOf(file));
  fillRows(pixelsOf(arena, frame).subarray(rows.y * file.width * 3, bottomOf(rows) * file.width * 3), file, rows);
  return frame;
}

function fillRows(pixels: Buffer, file: FrameFile, rows: Rows): void {
  const stride = file.width * 3;
  const drawn = drawnPart(file);
  const { y, height } = clip({ ...drawn, y: rows.y, height: rows.height }, drawn);
  if (height < rows.height) pixels.fill(255);
  const part = pixels.subarray((y - rows.y) * stride, (y - rows.y + height) * stride);
  if (part.length > 0) readInto(part, file.path, file.offset + (y - drawn.y) * stride);
}

async function pngReader(): Promise<typeof readPpm> {
  const { decode } = await import('fast-png');
  return (arena, file) => makeFrame(arena, file, decode(readFileSync(file.path)).data);
}
