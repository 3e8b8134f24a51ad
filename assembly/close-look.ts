import { CELL, firstBytes } from './common';
import { allowDrift, countUnexplained, findShift, MASK_BYTES, shiftX, shiftY, WINDOW } from './drift';
import { allowForGrain, clearAllowances } from './grain';
import { BLOCK_CELLS, layOutPlanes, loadPlanes, margin, stride } from './planes';

/** Unexplained pixels in a window that are still noise. */
const STRAY: i32 = 5;

const counted = memory.data(MASK_BYTES, 16);
const unexplained = memory.data(MASK_BYTES, 16);

/** Sets how far, in pixels, the candidate's marks may lie from the original's. Returns the bytes needed at `scratch`. */
export function prepareCloseLook(left: i32, right: i32, up: i32, down: i32, scratch: usize): i32 {
  allowDrift(left, right, up, down);
  return layOutPlanes(scratch, max(max(-left, right), max(-up, down)));
}

/** Examines the windows that begin in one block and touch a cell set in `suspect`; sets changed cells in `changed`. */
export function lookAtBlock(
  a: usize,
  b: usize,
  width: i32,
  height: i32,
  column: i32,
  row: i32,
  suspect: usize,
  changed: usize,
): void {
  const across = (width + CELL - 1) / CELL;
  const down = (height + CELL - 1) / CELL;
  let loaded = false;
  let grainKnown = false;
  clearAllowances();
  for (let y = row; y < min(row + BLOCK_CELLS, down); y++) {
    for (let x = column; x < min(column + BLOCK_CELLS, across); x++) {
      const cell = y * across + x;
      const right = x + 1 < across ? 1 : 0;
      const below = y + 1 < down ? across : 0;
      const at = suspect + cell;
      if ((load<u8>(at) | load<u8>(at + right) | load<u8>(at + below) | load<u8>(at + below + right)) === 0) continue;
      if (!loaded) loadPlanes(a, b, width, height, column * CELL, row * CELL);
      loaded = true;
      const window = ((y - row) * stride + x - column) * CELL;
      leaveOutRim(x * CELL, y * CELL, width, height);
      let count = findShift(window, counted, STRAY);
      if (count <= STRAY) continue;
      if (!grainKnown) {
        grainKnown = true;
        if (allowForGrain()) count = findShift(window, counted, STRAY);
        if (count <= STRAY) continue;
      }
      countUnexplained(window, shiftX, shiftY, counted, i32.MAX_VALUE, unexplained);
      for (let index = 0; index < MASK_BYTES; index++) {
        if (load<u8>(unexplained + index) === 0) continue;
        const target = changed + cell + (index % WINDOW < CELL ? 0 : right) + (index / WINDOW < CELL ? 0 : below);
        store<u8>(target, 1);
      }
    }
  }
}

/** What faces a pixel near the image's edge may have drifted out of the image, so such pixels do not count. */
function leaveOutRim(left: i32, top: i32, width: i32, height: i32): void {
  for (let x = 0; x < WINDOW; x += 16) {
    const columns = v128.andnot(firstBytes(width - margin - left - x), firstBytes(margin - left - x));
    for (let y = 0; y < WINDOW; y++) {
      v128.store(counted + y * WINDOW + x, top + y >= margin && top + y < height - margin ? columns : i8x16.splat(0));
    }
  }
}
