import { BLOCK_CELLS, CELL, CHANGED, SAME, STRICT, SUSPECT } from '../../src/raster/constants';
import { allowDrift, allowDriftOverEdge, countUnexplained, findShift, shiftX, shiftY } from './drift';
import { hasSharpEdge, isBlankOnOneSide, isBlocky } from './extremes';
import { judgeMarks, STRAY_PIXELS, STRICT_STRAY_PIXELS } from './marks';
import { meanChanged } from './means';
import { estimateNoise, isLossy, sampleEdge } from './noise';
import { layOutPlanes, loadPlanes, margin, stride } from './planes';
import { forgiveSeamsAndFringes } from './seams';
import { leaveOutSkipped } from './skipped';
import { across, down } from './slice';
import { solidInkChanged } from './solid';
import { cellOfQuarter, flagsOfQuarter, isNearEdge, MASK_BYTES, moveWindow, quarterOf, staysInFrame } from './window';

/** After this many changed windows, a few words' worth, one more settles the rest of its block's suspect cells. */
const ENOUGH_CHANGES: i32 = 256;

/** Poppler enlarges an image in plain blocks from this many times its size. */
const BLOCKY_FROM: i32 = 4;

let changedWindows: i32 = 0;
const counted = memory.data(MASK_BYTES, 16);
const unexplained = memory.data(MASK_BYTES, 16);

/** Sets how far, in pixels, the candidate's marks may lie from the original's. Returns the bytes needed at `scratch`. */
export function prepareSecondLook(left: i32, right: i32, up: i32, down: i32, scratch: usize): i32 {
  allowDrift(left, right, up, down);
  changedWindows = 0;
  return layOutPlanes(scratch, max(max(-left, right), max(-up, down)));
}

/** Examines the windows that begin in one block and touch a suspect cell. Their verdicts go in the map of cells `changed`. */
export function lookAtBlock(column: i32, row: i32, changed: usize): void {
  let loaded = false;
  let settled = false;
  for (let y = row; y < min(row + BLOCK_CELLS, down); y++) {
    for (let x = column; x < min(column + BLOCK_CELLS, across); x++) {
      moveWindow(x, y);
      const flags = flagsOfSuspects();
      if (flags === 0) continue;
      const firstIsSuspect = (flagsOfQuarter(0) & SUSPECT) !== 0;
      if (settled) {
        if (firstIsSuspect) store<u8>(changed + cellOfQuarter(0), CHANGED);
        continue;
      }
      if (!loaded) {
        loadPlanes(column * CELL, row * CELL);
        forgiveSeamsAndFringes(column, row);
        loaded = true;
      }
      const window = ((y - row) * stride + x - column) * CELL;
      const lossy = estimateNoise();
      chooseCounted(window, flags);
      // In a lossy image the extremes are the peaks of its noise.
      if (firstIsSuspect && !isLossy(0) && solidInkChanged(window, counted)) {
        store<u8>(changed + cellOfQuarter(0), CHANGED);
      }
      let verdict = judgePixels(window, flags, lossy);
      if (lossy && verdict !== CHANGED && meanChanged(window, counted, unexplained)) verdict = CHANGED;
      if (verdict === SAME) continue;
      settled = verdict === CHANGED && ++changedWindows > ENOUGH_CHANGES;
      recordVerdict(verdict, changed);
    }
  }
}

function flagsOfSuspects(): i32 {
  let all = 0;
  for (let quarter = 0; quarter < 4; quarter++) {
    const flags = flagsOfQuarter(quarter);
    if ((flags & SUSPECT) !== 0) all |= flags;
  }
  return all;
}

function chooseCounted(window: i32, flags: i32): void {
  const nearEdge = isNearEdge(margin);
  if (!nearEdge) memory.fill(counted, 255, MASK_BYTES);
  else for (let index = 0; index < MASK_BYTES; index += 16) v128.store(counted + index, staysInFrame(index, 0, 0, 0));
  leaveOutSkipped(counted);
  // Where a change is likely, a mark that left no trace is not taken to have drifted off the page.
  allowDriftOverEdge(nearEdge && !((flags & STRICT) !== 0 && isBlankOnOneSide(window)));
}

/** Unless it is the same, `unexplained` holds the pixels that say so. */
function judgePixels(window: i32, flags: i32, lossy: bool): i32 {
  const count = findShift(window, counted, STRICT_STRAY_PIXELS);
  if (count <= STRICT_STRAY_PIXELS) return SAME;
  memory.fill(unexplained, 0, MASK_BYTES);
  countUnexplained(window, shiftX, shiftY, counted, unexplained);
  // An enlarged image with nothing on top moves as one piece, and marks would explain away too much of it.
  const blocky = lossy && sampleEdge(0) >= BLOCKY_FROM && isBlocky(window);
  if (blocky && arePeaksOfNoise(window, count)) return SAME;
  if (!blocky && hasSharpEdge(window)) return judgeMarks(window, counted, unexplained, flags);
  return (flags & STRICT) === 0 && count <= STRAY_PIXELS ? SAME : CHANGED;
}

/** Whether `count` unexplained pixels are at most two of the image's, and within the peaks of its noise. Smooth
 * enlarging blunts those peaks, but enlarging in blocks keeps them. */
function arePeaksOfNoise(window: i32, count: i32): bool {
  const edge = sampleEdge(0) + 1;
  if (count > 2 * edge * edge) return false;
  estimateNoise(true);
  const beyond = findShift(window, counted, STRICT_STRAY_PIXELS);
  estimateNoise();
  return beyond <= STRICT_STRAY_PIXELS;
}

function recordVerdict(verdict: i32, changed: usize): void {
  for (let index = 0; index < MASK_BYTES; index += 16) {
    const cell = changed + cellOfQuarter(quarterOf(index));
    if (v128.any_true(v128.load(unexplained + index)) && load<u8>(cell) !== CHANGED) store<u8>(cell, verdict);
  }
}
