// The boxes that masks take out of the second look. Painting them over is not enough: the paint would not drift with the page.
import { CELL } from '../../src/raster/constants';
import { WINDOW } from './drift';

const BOX_BYTES: i32 = 16;

let first: usize = 0;
let end: usize = 0;

/** A box is four 32-bit integers: left, top, right and bottom. */
export function skipBoxes(boxes: usize, count: i32): void {
  first = boxes;
  end = boxes + count * BOX_BYTES;
}

/** Clears the skipped pixels in the mask of the window that begins at `left`, `top`. Returns whether its first cell has none. */
export function leaveOutSkipped(mask: usize, left: i32, top: i32): bool {
  let clear = true;
  for (let box = first; box < end; box += BOX_BYTES) {
    const from = max(load<i32>(box) - left, 0);
    const to = min(load<i32>(box, 8) - left, WINDOW);
    if (from >= to) continue;
    for (let y = max(load<i32>(box, 4) - top, 0); y < min(load<i32>(box, 12) - top, WINDOW); y++) {
      memory.fill(mask + y * WINDOW + from, 0, to - from);
      if (from < CELL && y < CELL) clear = false;
    }
  }
  return clear;
}
