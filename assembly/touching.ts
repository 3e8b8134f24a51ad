// Marks that touch, such as serifs or a word on hatching, form one connected mark and may still drift apart. A second
// shift may explain what the first leaves, but the two may not share a stroke: that would be a stroke made wider or longer.
import { countUnexplained, MASK_BYTES, maxX, maxY, minX, minY, shiftX, shiftY, WINDOW } from './drift';

const MOST_PIXELS: i32 = 256;
/** How far along a stroke the two shifts must stay apart when they differ by more than a pixel. */
const APART: i32 = 8;

const second = memory.data(MASK_BYTES, 16);
const pixels = memory.data(MOST_PIXELS * 2, 16);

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
      countUnexplained(window, dx, dy, mark, i32.MAX_VALUE, second);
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
