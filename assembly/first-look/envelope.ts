import { CELL } from '../../src/raster/constants';
import { clampIndex, outside } from '../common';

/**
 * Counts the pixels of one cell of RGB image `a` that lie, in some channel, more than `level` outside all that `b`
 * holds within `radius`. Cells that close to the left or right edge count nothing.
 * Each such pixel's byte is set in `out`, which has CELL × CELL.
 */
export function countOutsideEnvelope(
  a: usize,
  b: usize,
  width: i32,
  height: i32,
  left: i32,
  top: i32,
  radius: i32,
  level: i32,
  out: usize,
): i32 {
  if (left < radius || left + CELL + radius > width) return 0;
  const stride = width * 3;
  const limit = i8x16.splat(level as i8);
  let count = 0;
  for (let y = top; y < min(top + CELL, height); y++) {
    let bytes: u64 = 0;
    for (let part = 0; part < 3; part++) {
      const x = left * 3 + part * 16;
      const value = v128.load(a + y * stride + x);
      let low = v128.load(b + y * stride + x);
      let high = low;
      if (!v128.any_true(i8x16.sub_sat_u(outside(value, low, high), limit))) continue;
      for (let dy = -radius; dy <= radius; dy++) {
        const row = b + clampIndex(y + dy, height) * stride + x;
        for (let dx = -3 * radius; dx <= 3 * radius; dx += 3) {
          const near = v128.load(row + dx);
          low = i8x16.min_u(low, near);
          high = i8x16.max_u(high, near);
        }
      }
      bytes |= (i8x16.bitmask(i8x16.gt_u(outside(value, low, high), limit)) as u64) << (part * 16);
    }
    for (let pixels = (bytes | (bytes >> 1) | (bytes >> 2)) & 0x249249249249; pixels !== 0; pixels &= pixels - 1) {
      store<u8>(out + (y - top) * CELL + (ctz(pixels) as i32) / 3, 1);
      count++;
    }
  }
  return count;
}
