// The boxes that masks take out of the second look. Painting them over is not enough: the paint would not drift with the page.
import { CELL } from '../../src/raster/constants';
import { column, row, WINDOW } from './window';

const BOX_BYTES: i32 = 16;

let first: usize = 0;
let end: usize = 0;

/** Sets the boxes of the next block. A box is four 32-bit integers: left, top, right and bottom. */
export function skipBoxes(boxes: usize, count: i32): void {
  first = boxes;
  end = boxes + count * BOX_BYTES;
}

/** Clears the skipped pixels in a mask of the window. */
export function leaveOutSkipped(mask: usize): void {
  const left = column * CELL;
  const top = row * CELL;
  for (let box = first; box < end; box += BOX_BYTES) {
    const from = max(load<i32>(box) - left, 0);
    const to = min(load<i32>(box, 8) - left, WINDOW);
    if (from >= to) continue;
    for (let y = max(load<i32>(box, 4) - top, 0); y < min(load<i32>(box, 12) - top, WINDOW); y++) {
      memory.fill(mask + y * WINDOW + from, 0, to - from);
    }
  }
}
