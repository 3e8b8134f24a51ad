// One connected mark may still need several shifts: serifs touch, words lie on hatching, and a rewriter rounds each
// point of an outline. What further shifts must not excuse is a stroke made wider or longer.
import { countUnexplained, maxX, maxY, minX, minY, shiftX, shiftY } from './drift';
import { MASK_BYTES, WINDOW } from './window';

const MOST_PIXELS: i32 = 256;
/** A stroke made wider leaves a whole row of plainly wrong pixels across the window; rounding leaves partial ones. */
const SHORTER_THAN_A_ROW: i32 = 20;
/** More than rounding ever leaves: this many are fine hatching at another pitch. */
const MOST_ROUNDED: i32 = 48;
/** How far along a stroke two shifts must stay apart when they differ by more than a pixel. */
const APART: i32 = 8;

const second = memory.data(MASK_BYTES, 16);
const rest = memory.data(MASK_BYTES, 16);
const pixels = memory.data(MOST_PIXELS * 2, 16);

/** Whether the shifts next to the last one explain all but `stray` of the pixels that it left in `first`. */
export function roundingExplains(window: i32, first: usize, stray: i32, outlined: bool): bool {
  if (!outlined && countUnexplained(window, shiftX, shiftY, first) > MOST_ROUNDED) return false;
  if (!outlined && countPlainlyWrong(window, first) > SHORTER_THAN_A_ROW) return false;
  const reach = outlined ? 2 : 1;
  memory.copy(rest, first, MASK_BYTES);
  for (let dy = max(shiftY - reach, minY); dy <= min(shiftY + reach, maxY - 1); dy++) {
    for (let dx = max(shiftX - reach, minX); dx <= min(shiftX + reach, maxX - 1); dx++) {
      memory.fill(second, 0, MASK_BYTES);
      if (countUnexplained(window, dx, dy, rest, second) <= stray) return true;
      memory.copy(rest, second, MASK_BYTES);
    }
  }
  return false;
}

/** Whether some second shift explains all but `stray` of the pixels of `mark` that the last shift left in `first`. */
export function secondShiftExplains(window: i32, mark: usize, first: usize, stray: i32): bool {
  let count = 0;
  for (let index = 0; index < MASK_BYTES; index++) {
    if (load<u8>(first + index) === 0) continue;
    if (count === MOST_PIXELS) return false;
    store<u16>(pixels + count++ * 2, index);
  }
  for (let dy = minY; dy < maxY; dy++) {
    for (let dx = minX; dx < maxX; dx++) {
      memory.fill(second, 0, MASK_BYTES);
      countUnexplained(window, dx, dy, mark, second);
      const near = max(abs(dx - shiftX), abs(dy - shiftY)) <= 1;
      // Where marks cross, a few pixels do lie in both.
      const crossings = max(stray, count / 2);
      let left = 0;
      let shared = 0;
      for (let at = 0; at < count && left <= stray && left + shared <= crossings; at++) {
        const index = load<u16>(pixels + at * 2) as i32;
        if ((load<u8>(first + index) & load<u8>(second + index)) !== 0) left++;
        else if (sharesStroke(mark, index, near)) shared++;
      }
      if (left <= stray && left + shared <= crossings) return true;
    }
  }
  return false;
}

function countPlainlyWrong(window: i32, mask: usize): i32 {
  return countUnexplained(window, shiftX, shiftY, mask, 0, i32.MAX_VALUE, true);
}

/** Whether a pixel's stroke holds one that the second shift leaves unexplained. */
function sharesStroke(mark: usize, index: i32, near: bool): bool {
  const x = index % WINDOW;
  const y = index / WINDOW;
  const left = runLength(mark, index, -1, x);
  const right = runLength(mark, index, 1, WINDOW - 1 - x);
  const up = runLength(mark, index, -WINDOW, y);
  const down = runLength(mark, index, WINDOW, WINDOW - 1 - y);
  const along = near ? 0 : APART;
  // Across the stroke, which is the shorter way, it is searched to its other edge.
  const upright = left + right <= up + down;
  const sideways = upright ? WINDOW : along;
  const lengthways = upright ? along : WINDOW;
  return (
    anySet(index, 1, min(left, sideways), min(right, sideways)) ||
    anySet(index, WINDOW, min(up, lengthways), min(down, lengthways))
  );
}

function runLength(mark: usize, index: i32, step: i32, most: i32): i32 {
  let length = 0;
  while (length < most && load<u8>(mark + index + (length + 1) * step) !== 0) length++;
  return length;
}

function anySet(index: i32, step: i32, before: i32, after: i32): bool {
  for (let at = -before; at <= after; at++) if (load<u8>(second + index + at * step) !== 0) return true;
  return false;
}
