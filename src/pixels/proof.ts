import type { Box } from '../model/box.js';
import { mapSides, type Pair, SIDES } from '../model/sides.js';
import { type Frame, pixelsOf } from './frame.js';
import { type Arena, CELL } from './kernels.js';

/** A change is beyond doubt when this many pixels of a cell lie this far outside all that is near them. */
const OUTSIDE = { pixels: 12, level: 128 };
/** A rule this many pixels wide can vanish under the fill beside it, so it proves nothing. */
const THIN = 2;
/** Levels by which two plain fills differ beyond doubt. */
const REPAINTED = 8;

/** A test of whether a cell differs by more than any drawing within `radius` pixels can explain. */
export function proofOfChange(arena: Arena, frames: Pair<Frame>, radius: number): (cell: Box) => boolean {
  const { width, height } = frames.original;
  const [a, b, marks] = [frames.original.address, frames.candidate.address, arena.allocate(CELL * CELL)];
  return (cell) => {
    if (
      radius < CELL / 2 &&
      isRepainted(
        mapSides((side) => pixelsOf(arena, frames[side])),
        width,
        cell,
      )
    )
      return true;
    const outside = arena.bytes(marks, CELL * CELL).fill(0);
    const count = (p: number, q: number): number =>
      arena.kernels.countOutsideEnvelope(p, q, width, height, cell.x, cell.y, radius, OUTSIDE.level, marks);
    return count(a, b) + count(b, a) >= OUTSIDE.pixels && countBesideRules(outside) >= OUTSIDE.pixels;
  };
}

/** The marked pixels of a cell, less its fullest rows and columns. */
function countBesideRules(marks: Uint8Array): number {
  const [rows, columns] = [new Uint8Array(CELL), new Uint8Array(CELL)];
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
