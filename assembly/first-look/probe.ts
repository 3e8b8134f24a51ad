import { absoluteDifference, clampIndex, firstBytes } from '../common';

/**
 * Whether a box of either RGB image has a pixel that lies, in some channel, more than `level` outside all that the
 * other image holds within `radius`. With a radius of 0, that is any difference of more than `level`.
 */
export function differsBeyond(
  a: usize,
  b: usize,
  width: i32,
  height: i32,
  left: i32,
  top: i32,
  columns: i32,
  rows: i32,
  radius: i32,
  level: i32,
): bool {
  const limit = i8x16.splat(level as i8);
  const end = (left + columns) * 3;
  for (let y = top; y < top + rows; y++) {
    const row = y * width * 3;
    for (let x = left * 3; x < end; x += 16) {
      const apart = i8x16.gt_u(absoluteDifference(v128.load(a + row + x), v128.load(b + row + x)), limit);
      for (let lanes = i8x16.bitmask(v128.and(apart, firstBytes(end - x))); lanes !== 0; lanes &= lanes - 1) {
        const at = x + ctz(lanes);
        if (liesOutside(load<u8>(a + row + at), b + (at % 3), width, height, at / 3, y, radius, level)) return true;
        if (liesOutside(load<u8>(b + row + at), a + (at % 3), width, height, at / 3, y, radius, level)) return true;
      }
    }
  }
  return false;
}

function liesOutside(
  value: i32,
  channel: usize,
  width: i32,
  height: i32,
  x: i32,
  y: i32,
  radius: i32,
  level: i32,
): bool {
  let low = 255;
  let high = 0;
  for (let dy = -radius; dy <= radius; dy++) {
    for (let dx = -radius; dx <= radius; dx++) {
      const near = load<u8>(channel + (clampIndex(y + dy, height) * width + clampIndex(x + dx, width)) * 3) as i32;
      low = min(low, near);
      high = max(high, near);
    }
  }
  return value < low - level || value > high + level;
}
