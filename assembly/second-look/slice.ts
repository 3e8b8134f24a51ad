// The two frames that the second look compares, and what is known of each of their cells. It is set once for a slice.
import { CELL } from '../../src/raster/constants';
import { clampIndex } from '../common';

export let width: i32 = 0;
export let height: i32 = 0;
/** In cells. */
export let across: i32 = 0;
export let down: i32 = 0;
let original: usize = 0;
let candidate: usize = 0;
let flags: usize = 0;

/** The frames are RGB and of one size. `cellFlags` has a byte for each cell. */
export function setSlice(a: usize, b: usize, frameWidth: i32, frameHeight: i32, cellFlags: usize): void {
  original = a;
  candidate = b;
  width = frameWidth;
  height = frameHeight;
  across = (width + CELL - 1) / CELL;
  down = (height + CELL - 1) / CELL;
  flags = cellFlags;
}

export function frameOf(side: i32): usize {
  return side === 0 ? original : candidate;
}

/** A cell's place in a map of cells. Beyond the frame, it is that of the nearest cell. */
export function cellAt(column: i32, row: i32): i32 {
  return clampIndex(row, down) * across + clampIndex(column, across);
}

export function flagsAt(column: i32, row: i32): i32 {
  return load<u8>(flags + cellAt(column, row));
}
