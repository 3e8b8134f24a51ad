// Neighbouring marks can drift in different directions, so each connected mark in a window may take its own shift.
import { CHANGED, OUTLINED, SAME, SPECK, STRICT } from '../../src/raster/constants';
import { absoluteDifference } from '../common';
import { bySide, countUnexplained, findShift, MASK_BYTES, shiftX, shiftY, WINDOW } from './drift';
import { allowanceFor } from './grain';
import { channels, plane, SURROUNDINGS, stride, surroundingsOf, VALUE } from './planes';
import { narrowGaps, uncovered } from './seams';
import { roundingExplains, secondShiftExplains } from './touching';

const ink = memory.data(MASK_BYTES, 16);
const mark = memory.data(MASK_BYTES, 16);
const residue = memory.data(MASK_BYTES, 16);
const left = memory.data(MASK_BYTES, 16);
const queue = memory.data(MASK_BYTES * 2, 16);
const histogram = memory.data(256 * 2, 16);

/** Unexplained pixels in a window that are still noise. */
export const STRAY: i32 = 5;
/** The same in a small mark, and where the look is strict. */
export const FEW: i32 = 2;
/** A mark is small when this many times its unexplained pixels exceed all of its pixels. */
const SMALL: i32 = 12;

/** More lines than this that cross a window, each with a shift of its own, are hatching of another pitch. */
const MOST_APART: i32 = 2;

const SPECK_PIXELS: i32 = 10;

let size: i32 = 0;
let touchesEdge = false;
let plainPaper = false;

/**
 * Takes the pixels that one shift for the whole window left `unexplained`, and lets each mark's own drift
 * explain them. Those that remain are left there.
 */
export function judgeMarks(window: i32, counted: usize, unexplained: usize, flags: u8): i32 {
  const outlined = (flags & OUTLINED) !== 0;
  findInk(window, counted);
  // On a pattern, a mark that drifts covers and uncovers pixels all along its edge.
  const strict = (flags & STRICT) !== 0 && plainPaper;
  memory.fill(residue, 0, MASK_BYTES);
  let count = 0;
  let specks = 0;
  let apart = 0;
  let allowed = strict ? FEW : STRAY;
  for (let index = 0; index < MASK_BYTES; index++) {
    if ((load<u8>(unexplained + index) & load<u8>(ink + index)) === 0) continue;
    takeMark(index);
    if (!outlined && crossesWindow() && ++apart > MOST_APART) return CHANGED;
    if (findShift(window, mark, 0) === 0) continue;
    memory.fill(left, 0, MASK_BYTES);
    const own = countUnexplained(window, shiftX, shiftY, mark, i32.MAX_VALUE, left);
    // The tail of a comma has no more pixels than a letter's rounding, but it is a third of the comma.
    if (own > (outlined ? 2 * STRAY : FEW) && own * SMALL > size && size > SPECK_PIXELS && !touchesEdge) allowed = FEW;
    else if (!strict && roundingExplains(window, left, own > STRAY ? STRAY : 0, outlined)) continue;
    else if (!strict && own > STRAY && secondShiftExplains(window, mark, left, STRAY)) continue;
    count += countUnexplained(window, shiftX, shiftY, mark, i32.MAX_VALUE, residue);
    if (size <= SPECK_PIXELS) specks += own;
  }
  memory.copy(unexplained, residue, MASK_BYTES);
  if (count > FEW && count === specks && count <= SPECK_PIXELS) return SPECK;
  return count <= allowed ? SAME : CHANGED;
}

/** Ink is whatever differs from the commonest colour around. Paper needs no explanation: it is what marks uncover. */
function findInk(window: i32, counted: usize): void {
  const paper = surroundingsOf(window) + commonestPixel(plane(0, 0, VALUE) + surroundingsOf(window));
  const shade = v128.load8_splat(plane(0, 0, VALUE) + paper);
  for (let index = 0; index < MASK_BYTES; index += 16) {
    const at = window + (index / WINDOW) * stride + (index % WINDOW);
    let inked = v128.and(bySide(inkOf(0, at, paper), inkOf(1, at, paper)), v128.load(counted + index));
    for (let side = 0; side < 2; side++) {
      const luma = plane(side, 0, VALUE) + at;
      const other = plane(1 - side, 0, VALUE) + at;
      inked = v128.andnot(inked, v128.or(narrowGaps(luma, 1, shade), narrowGaps(luma, stride, shade)));
      inked = v128.andnot(inked, v128.or(uncovered(luma, other, 1), uncovered(luma, other, stride)));
    }
    v128.store(ink + index, inked);
  }
}

function inkOf(side: i32, at: i32, paper: i32): v128 {
  let inked = i8x16.splat(0);
  for (let channel = 0; channel < channels; channel++) {
    const away = absoluteDifference(
      v128.load(plane(side, channel, VALUE) + at),
      v128.load8_splat(plane(0, channel, VALUE) + paper),
    );
    inked = v128.or(inked, i8x16.gt_u(away, i8x16.avgr_u(allowanceFor(channel), i8x16.splat(1))));
  }
  return inked;
}

/** The offset of a pixel with the commonest value, among every third row and column of the surroundings. */
function commonestPixel(values: usize): i32 {
  memory.fill(histogram, 0, 256 * 2);
  let most = 0;
  let offset = 0;
  for (let y = 0; y < SURROUNDINGS; y += 3) {
    for (let at = y * stride; at < y * stride + SURROUNDINGS; at += 3) {
      const bin = histogram + (load<u8>(values + at) as i32) * 2;
      const count = (load<u16>(bin) as i32) + 1;
      store<u16>(bin, count);
      if (count <= most) continue;
      most = count;
      offset = at;
    }
  }
  plainPaper = most * 9 * 2 >= SURROUNDINGS * SURROUNDINGS;
  return offset;
}

/** Moves the ink that is connected to one pixel into `mark`, and measures it. */
function takeMark(start: i32): void {
  memory.fill(mark, 0, MASK_BYTES);
  size = 0;
  touchesEdge = false;
  take(start);
  for (let next = 0; next < size; next++) {
    const index = load<u16>(queue + next * 2) as i32;
    const x = index % WINDOW;
    const y = index / WINDOW;
    if (min(x, y) === 0 || max(x, y) === WINDOW - 1) touchesEdge = true;
    if (x > 0) take(index - 1);
    if (x < WINDOW - 1) take(index + 1);
    if (y > 0) take(index - WINDOW);
    if (y < WINDOW - 1) take(index + WINDOW);
  }
}

/** Whether the last mark runs a good way, from one edge of the window to another. */
function crossesWindow(): bool {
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
  return edges >= 2 && max(right - left, bottom - top) >= WINDOW / 2;
}

function take(index: i32): void {
  if (load<u8>(ink + index) === 0) return;
  store<u8>(mark + index, load<u8>(ink + index));
  store<u8>(ink + index, 0);
  store<u16>(queue + size++ * 2, index);
}
