import { BLOCK_CELLS, CELL, CHANGED, SAME, STRICT } from '../../src/raster/constants';
import { firstBytes } from '../common';
import { allowDrift, countUnexplained, findShift, MASK_BYTES, shiftX, shiftY, WINDOW } from './drift';
import { allowForGrain, allowMostError, clearAllowances, hasGrain, isEnlargedDetail, isSoft } from './grain';
import { FEW, judgeMarks, STRAY } from './marks';
import { layOutPlanes, loadPlanes, margin, stride } from './planes';
import { forgiveFringes, forgiveSeams } from './seams';
import { leaveOutSkipped } from './skipped';
import { inkChanged } from './solid';

/** In an image enlarged in blocks, a peak of ringing is level too. It covers at most this many pixels, and a pale line more. */
const RINGING: i32 = 80;

/** After this many changed windows, a few words' worth, one more settles the rest of its block's suspect cells. */
const PLENTY: i32 = 256;

let changedWindows: i32 = 0;
const counted = memory.data(MASK_BYTES, 16);
const unexplained = memory.data(MASK_BYTES, 16);

/** Sets how far, in pixels, the candidate's marks may lie from the original's. Returns the bytes needed at `scratch`. */
export function prepareSecondLook(left: i32, right: i32, up: i32, down: i32, scratch: usize): i32 {
  allowDrift(left, right, up, down);
  changedWindows = 0;
  return layOutPlanes(scratch, max(max(-left, right), max(-up, down)));
}

/** Examines the windows that begin in one block and touch a cell set in `suspect`; their verdicts go in `changed`. */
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
  let grainy = false;
  let settled = false;
  for (let y = row; y < min(row + BLOCK_CELLS, down); y++) {
    for (let x = column; x < min(column + BLOCK_CELLS, across); x++) {
      const cell = y * across + x;
      const right = x + 1 < across ? 1 : 0;
      const below = y + 1 < down ? across : 0;
      const flags = flagsOfFour(suspect + cell, right, below);
      if (flags === 0) continue;
      if (settled) {
        if (load<u8>(suspect + cell) !== 0) store<u8>(changed + cell, CHANGED);
        continue;
      }
      if (!loaded) {
        loadPlanes(a, b, width, height, column * CELL, row * CELL);
        grainy = hasGrain();
        for (let side = 0; side < 2; side++) {
          forgiveSeams(side);
          forgiveFringes(side);
        }
        loaded = true;
      }
      const window = ((y - row) * stride + x - column) * CELL;
      // A block may hold too little of an image for its grain to show.
      if (grainy || isEnlargedDetail(window)) allowForGrain(window);
      else clearAllowances();
      const clearOfRim = leaveOutRim(x * CELL, y * CELL, width, height);
      const clearOfMasks = leaveOutSkipped(counted, x * CELL, y * CELL);
      if (clearOfRim && clearOfMasks && load<u8>(suspect + cell) !== 0 && inkChanged(window)) {
        store<u8>(changed + cell, CHANGED);
      }
      const verdict = judgeWindow(window, flags, grainy);
      if (verdict === SAME) continue;
      settled = verdict === CHANGED && ++changedWindows > PLENTY;
      for (let index = 0; index < MASK_BYTES; index++) {
        if (load<u8>(unexplained + index) === 0) continue;
        const target = changed + cell + (index % WINDOW < CELL ? 0 : right) + (index / WINDOW < CELL ? 0 : below);
        if (load<u8>(target) !== CHANGED) store<u8>(target, verdict);
      }
    }
  }
}

function flagsOfFour(cell: usize, right: i32, below: i32): u8 {
  return load<u8>(cell) | load<u8>(cell + right) | load<u8>(cell + below) | load<u8>(cell + below + right);
}

/** Unless it is the same, `unexplained` holds the pixels that say so. */
function judgeWindow(window: i32, flags: u8, grainy: bool): i32 {
  const strict = (flags & STRICT) !== 0;
  const count = findShift(window, counted, FEW);
  if (count <= FEW) return SAME;
  if (grainy && !strict && count <= RINGING) {
    allowMostError();
    if (findShift(window, counted, FEW) <= FEW) return SAME;
    allowForGrain(window);
    findShift(window, counted, FEW);
  }
  memory.fill(unexplained, 0, MASK_BYTES);
  countUnexplained(window, shiftX, shiftY, counted, i32.MAX_VALUE, unexplained);
  // An enlarged image moves as one piece, and its soft edges would let marks explain away too much.
  if (isSoft(window)) return !strict && count <= STRAY ? SAME : CHANGED;
  return judgeMarks(window, counted, unexplained, flags);
}

/**
 * What faces a pixel near the image's edge may have drifted out of the image, so such pixels do not count.
 * Returns whether the window's first cell has none.
 */
function leaveOutRim(left: i32, top: i32, width: i32, height: i32): bool {
  for (let x = 0; x < WINDOW; x += 16) {
    const columns = v128.andnot(firstBytes(width - margin - left - x), firstBytes(margin - left - x));
    for (let y = 0; y < WINDOW; y++) {
      v128.store(counted + y * WINDOW + x, top + y >= margin && top + y < height - margin ? columns : i8x16.splat(0));
    }
  }
  return min(left, top) >= margin && left + CELL <= width - margin && top + CELL <= height - margin;
}
