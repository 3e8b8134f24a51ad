import type { Box } from '../../model/box.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import { CELL } from '../../raster/constants.js';
import { type Frame, pixelsOf } from '../../raster/frame.js';
import type { Arena } from '../../raster/kernels.js';

/**
 * A change is for certain when this many pixels of a cell lie this far outside all that is near them. Placing a glyph
 * elsewhere within a pixel can at most halve a thin stem, so it takes no pixel that far.
 */
const OUTSIDE = { pixels: 12, level: 128 };
/** A rule this many pixels wide can vanish under the fill beside it, so it proves nothing. */
const THIN = 2;
/** Levels by which two plain fills differ for certain. */
const REPAINTED = 8;

/** Tests of whether a cell differs for certain. They hold views of the arena, so nothing may be allocated meanwhile. */
export interface Proofs {
  /** By more than any drawing of marks that drifted can explain. */
  isGross(cell: Box): boolean;
  /** By more than the placing of the same glyphs can. That suffices where the words say that they changed. */
  hasOtherGlyphs(cell: Box): boolean;
}

/** `drift` is in whole pixels. */
export function proofsOfChange(arena: Arena, frames: Pair<Frame>, drift: number): Proofs {
  const { width, height } = frames.original;
  const a = frames.original.address;
  const b = frames.candidate.address;
  const marks = arena.allocate(CELL * CELL);
  const outside = arena.bytes(marks, CELL * CELL);
  const pixels = mapSides((side) => pixelsOf(arena, frames[side]));
  const countOutside = (cell: Box, radius: number): number => {
    const count = (p: number, q: number): number =>
      arena.kernels.countOutsideEnvelope(p, q, width, height, cell.x, cell.y, radius, OUTSIDE.level, marks);
    outside.fill(0);
    return count(a, b) + count(b, a);
  };
  return {
    isGross: (cell) =>
      (drift + 1 < CELL / 2 && isRepainted(pixels, width, cell)) ||
      (countOutside(cell, drift + 1) >= OUTSIDE.pixels && countBesideRules(outside) >= OUTSIDE.pixels),
    hasOtherGlyphs: (cell) => countOutside(cell, drift) > 0,
  };
}

/** The marked pixels of a cell, less its fullest rows and columns. */
function countBesideRules(marks: Uint8Array): number {
  const rows = new Uint8Array(CELL);
  const columns = new Uint8Array(CELL);
  for (let at = marks.indexOf(1); at >= 0; at = marks.indexOf(1, at + 1)) {
    (rows[Math.floor(at / CELL)] as number)++;
    (columns[at % CELL] as number)++;
  }
  const sum = (counts: Uint8Array): number => counts.reduce((total, count) => total + count, 0);
  return sum(rows) - sum(rows.sort().subarray(-THIN)) - sum(columns.sort().subarray(-THIN)) + THIN * THIN;
}

/** Whether a whole cell has one plain colour in the original and another in the candidate. */
function isRepainted(pixels: Pair<Buffer>, width: number, cell: Box): boolean {
  const start = (cell.y * width + cell.x) * 3;
  const apart = [0, 1, 2].some(
    (channel) =>
      Math.abs((pixels.original[start + channel] as number) - (pixels.candidate[start + channel] as number)) >=
      REPAINTED,
  );
  const isPlain = (bytes: Buffer): boolean => {
    for (let row = start; row < start + CELL * width * 3; row += width * 3) {
      for (let at = 0; at < CELL * 3; at++) if (bytes[row + at] !== bytes[start + (at % 3)]) return false;
    }
    return true;
  };
  return apart && cell.width === CELL && cell.height === CELL && SIDES.every((side) => isPlain(pixels[side]));
}
