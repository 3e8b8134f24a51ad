import { absoluteDifference } from '../common';
import { channels, FLAT_SLACK, plane, stride, VALUE } from './planes';
import { WINDOW } from './window';

export function leastByte(bytes: v128): i32 {
  let least = i8x16.min_u(bytes, i64x2.shuffle(bytes, bytes, 1, 0));
  least = i8x16.min_u(least, i64x2.shr_u(least, 32));
  least = i8x16.min_u(least, i64x2.shr_u(least, 16));
  return i8x16.extract_lane_u(i8x16.min_u(least, i64x2.shr_u(least, 8)), 0);
}

/** The least byte of a square of a plane, whose edge is a multiple of 16; with `flip`, the least of 255 minus each. */
export function leastIn(corner: usize, edge: i32, flip: bool): i32 {
  const mask = i8x16.splat(flip ? -1 : 0);
  let least = i8x16.splat(-1);
  for (let row = corner; row < corner + edge * stride; row += stride) {
    for (let x = 0; x < edge; x += 16) least = i8x16.min_u(least, v128.xor(v128.load(row + x), mask));
  }
  return leastByte(least);
}

export function isBlankOnOneSide(window: i32): bool {
  for (let side = 0; side < 2; side++) {
    let contrast = 0;
    for (let channel = 0; channel < channels; channel++) {
      contrast = max(contrast, contrastIn(plane(side, channel, VALUE) + window));
    }
    if (contrast <= FLAT_SLACK) return true;
  }
  return false;
}

/** Whether an edge in a window is steeper than that of an image enlarged to twice its size can be. Vector edges are. */
export function hasSharpEdge(window: i32): bool {
  for (let side = 0; side < 2; side++) {
    const corner = plane(side, 0, VALUE) + window;
    const steepest = i8x16.splat(max((contrastIn(corner) * 9) / 16, 1) as i8);
    for (let row = corner; row < corner + (WINDOW - 1) * stride; row += stride) {
      for (let at = row; at < row + 16; at += 15) {
        const value = v128.load(at);
        const step = i8x16.max_u(
          absoluteDifference(value, v128.load(at + 1)),
          absoluteDifference(value, v128.load(at + stride)),
        );
        if (v128.any_true(i8x16.gt_u(step, steepest))) return true;
      }
    }
  }
  return false;
}

/** Whether a window is made of plain blocks, with no anti-aliased edge. */
export function isBlocky(window: i32): bool {
  for (let side = 0; side < 2; side++) {
    const corner = plane(side, 0, VALUE) + window;
    for (let row = corner; row < corner + WINDOW * stride; row += stride) {
      for (let at = row; at < row + WINDOW; at += 16) {
        if (v128.any_true(v128.or(differsBothWays(at, 1), differsBothWays(at, stride)))) return false;
      }
    }
  }
  return true;
}

function differsBothWays(at: usize, step: i32): v128 {
  const value = v128.load(at);
  return v128.and(i8x16.ne(value, v128.load(at - step)), i8x16.ne(value, v128.load(at + step)));
}

function contrastIn(window: usize): i32 {
  return 255 - leastIn(window, WINDOW, true) - leastIn(window, WINDOW, false);
}
