// JPEG recompression and resampling leave grain: faint differences that vary from pixel to pixel where neither image
// has an edge. Vector drawing leaves none. Only grain and enlarged images get the allowance that JPEG needs.
import { CELL } from '../../src/raster/constants';
import { absoluteDifference, addLanes, widenSum } from '../common';
import { CHANNELS } from '../luma';
import { contrastIn } from './extremes';
import { BLOCK_SPAN, channels, FLAT_FLOOR, FLOOR, plane, SURROUNDINGS, stride, surroundingsOf, VALUE } from './planes';

const FAINT: i8 = 3;
/** Far enough to reach another pixel of an image of 72 dpi. */
const STEP: i32 = 8;
const LEAST_GRAINS: i32 = 96;
const MOST_ERROR: i32 = 32;
const allowances = memory.data(CHANNELS);

export function allowanceFor(channel: i32): v128 {
  return v128.load8_splat(allowances + channel);
}

export function clearAllowances(): void {
  memory.fill(allowances, 0, CHANNELS);
}

/** Sets the allowances for a window with grain. JPEG's error grows with the detail nearby, up to a limit. */
export function allowForGrain(window: i32): void {
  const around = surroundingsOf(window);
  for (let channel = 0; channel < channels; channel++) {
    const a = contrastIn(plane(0, channel, VALUE) + around, SURROUNDINGS);
    const b = contrastIn(plane(1, channel, VALUE) + around, SURROUNDINGS);
    // Ringing lies in faint peaks, away from the edge that caused it. A pale mark has a level top, which still counts.
    const luma = min(max(5 + (a + b) / 4, (max(a, b) * 7) / 8), MOST_ERROR);
    // Colour is stored more coarsely and at half the resolution, so it bleeds across edges.
    store<u8>(allowances + channel, channel === 0 ? luma : 8 + (a + b) / 3);
  }
}

export function allowMostError(): void {
  store<u8>(allowances, MOST_ERROR);
}

export function hasGrain(): bool {
  const zero = i8x16.splat(0);
  const faint = i8x16.splat(FAINT);
  const smooth = i8x16.splat((FLAT_FLOOR + 8) as i8);
  let grains = i32x4.splat(0);
  let differing = i32x4.splat(0);
  for (let y = 0; y < BLOCK_SPAN - STEP; y++) {
    for (let at = y * stride; at < y * stride + BLOCK_SPAN; at += 16) {
      let grain = zero;
      let differs = zero;
      for (let channel = 0; channel < channels; channel++) {
        const a = plane(0, channel, VALUE) + at;
        const b = plane(1, channel, VALUE) + at;
        const here = absoluteDifference(v128.load(a), v128.load(b));
        const below = absoluteDifference(v128.load(a + STEP * stride), v128.load(b + STEP * stride));
        const edge = i8x16.max_u(v128.load(plane(0, channel, FLOOR) + at), v128.load(plane(1, channel, FLOOR) + at));
        const edgeBelow = i8x16.max_u(
          v128.load(plane(0, channel, FLOOR) + at + STEP * stride),
          v128.load(plane(1, channel, FLOOR) + at + STEP * stride),
        );
        const calm = v128.and(
          i8x16.le_u(i8x16.max_u(edge, edgeBelow), smooth),
          i8x16.le_u(absoluteDifference(here, below), faint),
        );
        grain = v128.or(grain, v128.and(calm, i8x16.ne(here, below)));
        differs = v128.or(differs, i8x16.ne(here, zero));
      }
      grains = i32x4.add(grains, widenSum(i8x16.neg(grain)));
      differing = i32x4.add(differing, widenSum(i8x16.neg(differs)));
    }
  }
  return addLanes(grains) >= max(LEAST_GRAINS, addLanes(differing) / 10);
}

export function isEnlargedDetail(window: i32): bool {
  const contrast = max(
    contrastIn(plane(0, 0, VALUE) + window, 2 * CELL),
    contrastIn(plane(1, 0, VALUE) + window, 2 * CELL),
  );
  return contrast > FLAT_FLOOR && isSoft(window);
}

/** Whether no edge in a window is steeper than an image enlarged to twice its size can be. Vector edges are. */
export function isSoft(window: i32): bool {
  for (let side = 0; side < 2; side++) {
    const corner = plane(side, 0, VALUE) + window;
    const steepest = i8x16.splat(max((contrastIn(corner, 2 * CELL) * 9) / 16, 1) as i8);
    for (let row = corner; row < corner + (2 * CELL - 1) * stride; row += stride) {
      for (let at = row; at < row + CELL; at += CELL - 1) {
        const value = v128.load(at);
        const step = i8x16.max_u(
          absoluteDifference(value, v128.load(at + 1)),
          absoluteDifference(value, v128.load(at + stride)),
        );
        if (v128.any_true(i8x16.gt_u(step, steepest))) return false;
      }
    }
  }
  return true;
}
