// Neighbouring marks can drift in different directions, so each connected mark in a window may take its own shift.
import { CHANGED, OUTLINED, SAME, SPECK, STRICT } from '../../src/raster/constants';
import { countUnexplained, findShift, shiftX, shiftY } from './drift';
import { findInk } from './ink';
import { roundingExplains, secondShiftExplains } from './touching';
import { MASK_BYTES, WINDOW } from './window';

const ink = memory.data(MASK_BYTES, 16);
const mark = memory.data(MASK_BYTES, 16);
const residue = memory.data(MASK_BYTES, 16);
const leftOver = memory.data(MASK_BYTES, 16);
const queue = memory.data(MASK_BYTES * 2, 16);

/** Unexplained pixels in a window that are still noise. */
export const STRAY_PIXELS: i32 = 5;
/** The same in a small mark, and where the look is strict. */
export const STRICT_STRAY_PIXELS: i32 = 2;
/** A mark is small when this many times its unexplained pixels exceed all of its pixels. */
const SMALL: i32 = 12;

/** More lines than this that cross a window, each with a shift of its own, are hatching of another pitch. */
const MOST_CROSSING: i32 = 2;

const SPECK_PIXELS: i32 = 10;

/** How a mark lies in the window. One that crosses it runs a good way, from one edge to another. */
enum Extent {
  Inside,
  TouchesEdge,
  Crosses,
}

/**
 * Takes the pixels that one shift for the whole window left `unexplained`, and lets each mark's own drift
 * explain them. Those that remain are left there.
 */
export function judgeMarks(window: i32, counted: usize, unexplained: usize, flags: i32): i32 {
  const outlined = (flags & OUTLINED) !== 0;
  const plainPaper = findInk(window, counted, ink);
  // On a pattern, a mark that drifts covers and uncovers pixels all along its edge.
  const strict = (flags & STRICT) !== 0 && plainPaper;
  memory.fill(residue, 0, MASK_BYTES);
  let count = 0;
  let specks = 0;
  let crossing = 0;
  let allowed = strict ? STRICT_STRAY_PIXELS : STRAY_PIXELS;
  for (let index = 0; index < MASK_BYTES; index++) {
    if ((load<u8>(unexplained + index) & load<u8>(ink + index)) === 0) continue;
    const size = takeMark(index);
    const extent = extentOfMark(size);
    if (!outlined && extent === Extent.Crosses && ++crossing > MOST_CROSSING) return CHANGED;
    if (findShift(window, mark, 0) === 0) continue;
    memory.fill(leftOver, 0, MASK_BYTES);
    const own = countUnexplained(window, shiftX, shiftY, mark, leftOver);
    // The tail of a comma has no more pixels than a letter's rounding, but it is a third of the comma.
    const isSmall = own * SMALL > size && size > SPECK_PIXELS && extent === Extent.Inside;
    if (isSmall && own > (outlined ? 2 * STRAY_PIXELS : STRICT_STRAY_PIXELS)) allowed = STRICT_STRAY_PIXELS;
    else if (!strict && roundingExplains(window, leftOver, own > STRAY_PIXELS ? STRAY_PIXELS : 0, outlined)) continue;
    else if (!strict && own > STRAY_PIXELS && secondShiftExplains(window, mark, leftOver, STRAY_PIXELS)) continue;
    count += countUnexplained(window, shiftX, shiftY, mark, residue);
    if (size <= SPECK_PIXELS) specks += own;
  }
  memory.copy(unexplained, residue, MASK_BYTES);
  if (count > STRICT_STRAY_PIXELS && count === specks && count <= SPECK_PIXELS) return SPECK;
  return count <= allowed ? SAME : CHANGED;
}

/** Moves the ink that is connected to one pixel into `mark`, and lists its pixels in `queue`. Returns their number. */
function takeMark(start: i32): i32 {
  memory.fill(mark, 0, MASK_BYTES);
  let size = take(start, 0);
  for (let next = 0; next < size; next++) {
    const index = load<u16>(queue + next * 2) as i32;
    const x = index % WINDOW;
    const y = index / WINDOW;
    if (x > 0) size = take(index - 1, size);
    if (x < WINDOW - 1) size = take(index + 1, size);
    if (y > 0) size = take(index - WINDOW, size);
    if (y < WINDOW - 1) size = take(index + WINDOW, size);
  }
  return size;
}

function take(index: i32, size: i32): i32 {
  if (load<u8>(ink + index) === 0) return size;
  store<u8>(mark + index, load<u8>(ink + index));
  store<u8>(ink + index, 0);
  store<u16>(queue + size * 2, index);
  return size + 1;
}

function extentOfMark(size: i32): Extent {
  let left = WINDOW;
  let top = WINDOW;
  let right = 0;
  let bottom = 0;
  for (let next = 0; next < size; next++) {
    const index = load<u16>(queue + next * 2) as i32;
    left = min(left, index % WINDOW);
    right = max(right, index % WINDOW);
    top = min(top, index / WINDOW);
    bottom = max(bottom, index / WINDOW);
  }
  const edges =
    (left === 0 ? 1 : 0) + (top === 0 ? 1 : 0) + (right === WINDOW - 1 ? 1 : 0) + (bottom === WINDOW - 1 ? 1 : 0);
  if (edges === 0) return Extent.Inside;
  return edges >= 2 && max(right - left, bottom - top) >= WINDOW / 2 ? Extent.Crosses : Extent.TouchesEdge;
}
