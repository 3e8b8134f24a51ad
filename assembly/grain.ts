// JPEG recompression and resampling leave grain: faint differences that vary from pixel to pixel where neither image
// has an edge. Vector drawing leaves none. Only blocks with grain get the allowance that such images need.
import { absoluteDifference, addLanes, widenSum } from './common';
import { CHANNELS } from './luma';
import { BLOCK_SPAN, channels, FLAT_FLOOR, FLOOR, plane, stride, VALUE } from './planes';

const FAINT: i8 = 3;
/** Far enough to reach another pixel of an image of 72 dpi. */
const STEP: i32 = 8;
const LEAST_GRAINS: i32 = 96;
const allowances = memory.data(CHANNELS);

export function allowanceFor(channel: i32): v128 {
  return v128.load8_splat(allowances + channel);
}

export function clearAllowances(): void {
  memory.fill(allowances, 0, CHANNELS);
}

/** Sets the block's allowances if it has grain, and says whether it has. */
export function allowForGrain(): bool {
  if (!hasGrain()) return false;
  for (let channel = 0; channel < channels; channel++) {
    const contrast = min(contrastOf(plane(0, channel, VALUE)), contrastOf(plane(1, channel, VALUE)));
    // Colour is stored at half the resolution, so it bleeds across edges.
    store<u8>(allowances + channel, channel === 0 ? 6 + contrast / 10 : 6 + contrast / 2);
  }
  return true;
}

function hasGrain(): bool {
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

function contrastOf(values: usize): i32 {
  let low = i8x16.splat(-1);
  let high = i8x16.splat(0);
  for (let y = 0; y < BLOCK_SPAN; y++) {
    for (let at = values + y * stride; at < values + y * stride + BLOCK_SPAN; at += 16) {
      low = i8x16.min_u(low, v128.load(at));
      high = i8x16.max_u(high, v128.load(at));
    }
  }
  return greatestByte(high) - (255 - greatestByte(v128.not(low)));
}

function greatestByte(bytes: v128): i32 {
  let most = i8x16.max_u(bytes, i64x2.shuffle(bytes, bytes, 1, 0));
  most = i8x16.max_u(most, i64x2.shr_u(most, 32));
  most = i8x16.max_u(most, i64x2.shr_u(most, 16));
  return i8x16.extract_lane_u(i8x16.max_u(most, i64x2.shr_u(most, 8)), 0);
}
