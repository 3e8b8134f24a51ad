// The second look judges windows of 2 × 2 cells, one cell apart. This holds the place of the one being judged.
import { CELL } from '../../src/raster/constants';
import { firstBytes } from '../common';
import { cellAt, flagsAt, height, width } from './slice';

export const WINDOW: i32 = 2 * CELL;
/** A mask has one byte for each pixel of a window: its low half is set for the original, its high half for the candidate. */
export const MASK_BYTES: i32 = WINDOW * WINDOW;

/** Of the window's first cell. */
export let column: i32 = 0;
export let row: i32 = 0;

export function moveWindow(toColumn: i32, toRow: i32): void {
  column = toColumn;
  row = toRow;
}

/** Which of the window's four cells holds a byte of a mask. They are numbered row by row. */
export function quarterOf(index: i32): i32 {
  return (index >= MASK_BYTES / 2 ? 2 : 0) + ((index & CELL) !== 0 ? 1 : 0);
}

export function cellOfQuarter(quarter: i32): i32 {
  return cellAt(column + (quarter & 1), row + (quarter >> 1));
}

export function flagsOfQuarter(quarter: i32): i32 {
  return flagsAt(column + (quarter & 1), row + (quarter >> 1));
}

export function bySide(original: v128, candidate: v128): v128 {
  return v128.bitselect(original, candidate, i8x16.splat(15));
}

/** Whether the window comes within `reach` pixels of the frame's edge. */
export function isNearEdge(reach: i32): bool {
  return (
    min(column, row) * CELL < reach || column * CELL + WINDOW + reach > width || row * CELL + WINDOW + reach > height
  );
}

/** Of the 16 pixels at a byte of a mask, those that stay in the frame when moved by (dx, dy) and by `span` pixels more. */
export function staysInFrame(index: i32, dx: i32, dy: i32, span: i32): v128 {
  const x = column * CELL + (index % WINDOW) + dx;
  const y = row * CELL + index / WINDOW + dy;
  if (y < 0 || y + span >= height) return i8x16.splat(0);
  return v128.andnot(firstBytes(width - span - x), firstBytes(-x));
}
