// Poppler places glyphs in quarter pixels horizontally, and FreeType's coverage is linear. A glyph that shifted by part of a pixel therefore
// keeps the ink of every row, and only hands a little of it to the next pixel. No other edit of a glyph does that.

import { SUBPIXEL_TENTHS } from '../../src/raster/constants';

/** Levels that rounding of a colour or of coverage accounts for. */
const ROUNDING: i32 = 2;
/** Pixels within which moved ink must have arrived. */
const LONGEST_RUN: i32 = 48;
/** Pixels across a bold stem and its edges. */
const STEM: i32 = 6;

/** Sets to 1 the byte in `mask` of each pixel whose difference is no subpixel shift. Only rows of marked cells need be given. */
export function markBeyondSubpixel(a: usize, b: usize, width: i32, top: i32, rows: i32, mask: usize): void {
  for (let y = top; y < top + rows; y++) isSubpixelShift(a + y * width * 3, b + y * width * 3, width, mask + y * width);
}

/** Whether two RGB rows differ by subpixel shifts alone. The pixels that do not are marked in `mask`, unless that is 0. */
export function isSubpixelShift(a: usize, b: usize, width: i32, mask: usize): bool {
  const end = width * 3;
  let explained = true;
  for (let channel = 0; channel < 3; channel++) {
    let x = channel;
    while (x < end) {
      if (
        !v128.any_true(
          v128.or(v128.xor(v128.load(a + x), v128.load(b + x)), v128.xor(v128.load(a + x, 8), v128.load(b + x, 8))),
        )
      ) {
        x += 24;
      } else if (abs(difference(a, b, x)) <= ROUNDING) {
        x += 3;
      } else {
        // The run may have begun faintly: a pixel earlier, or at the other edge of a stem.
        let next = followRun(a, b, x, end, flowBefore(a, b, x, 1, ROUNDING));
        if (next < 0) {
          const again = followRun(a, b, x, end, flowBefore(a, b, x, STEM, 2 * ROUNDING));
          if (again > 0) next = again;
        }
        if (next < 0 && mask === 0) return false;
        for (let at = x; at < -next; at += 3) {
          if (abs(difference(a, b, at)) > ROUNDING) store<u8>(mask + at / 3, 1);
          explained = false;
        }
        x = abs(next);
      }
    }
  }
  return explained;
}

/** Follows one channel from a difference until the ink balances. Returns where it ends, negated if it is no subpixel shift. */
function followRun(a: usize, b: usize, start: i32, end: i32, inflow: i32): i32 {
  let low = load<u8>(a + (start < 3 ? start : start - 3)) as i32;
  let high = low;
  let flow = inflow;
  let largestFlow = 0;
  let moved = 0;
  let x = start;
  for (const stop = min(end, start + 3 * LONGEST_RUN); x < stop; x += 3) {
    const p = load<u8>(a + x) as i32;
    const q = load<u8>(b + x) as i32;
    low = min(low, min(p, q));
    high = max(high, max(p, q));
    const balanced = abs(flow) <= 2 * ROUNDING + (moved >> 5);
    const over = abs(p - q) <= ROUNDING && (x + 3 >= end || abs(difference(a, b, x + 3)) <= ROUNDING);
    // The flow across a pixel's edge is the distance shifted times the contrast.
    if (x > start && balanced && over)
      return 10 * (largestFlow - 2 * ROUNDING) <= SUBPIXEL_TENTHS * (high - low) ? x : -x;
    flow += p - q;
    moved += abs(p - q);
    largestFlow = max(largestFlow, abs(flow));
  }
  return -x;
}

/** The ink that the pixels before `x` handed on, up to `most` levels. */
function flowBefore(a: usize, b: usize, x: i32, pixels: i32, most: i32): i32 {
  let flow = 0;
  for (let at = x - 3; at >= max(0, x - 3 * pixels); at -= 3) flow += difference(a, b, at);
  return max(-most, min(flow, most));
}

function difference(a: usize, b: usize, x: i32): i32 {
  return (load<u8>(a + x) as i32) - (load<u8>(b + x) as i32);
}
