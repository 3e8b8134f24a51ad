import { CELL } from '../src/raster/constants';
import { absoluteDifference, firstBytes } from './common';

/** Sets to 1 the byte of each cell in which two RGB images differ, and returns how many there are. */
export function markDifferences(a: usize, b: usize, width: i32, height: i32, cells: usize): i32 {
  const across = (width + CELL - 1) / CELL;
  const last = (across - 1) * CELL * 3;
  let count = 0;
  for (let y = 0; y < height; y++) {
    const p = a + y * width * 3;
    const q = b + y * width * 3;
    let cell = cells + (y / CELL) * across;
    for (let x = 0; x <= last; x += CELL * 3, cell++) {
      let first = v128.xor(v128.load(p + x), v128.load(q + x));
      let second = v128.xor(v128.load(p + x, 16), v128.load(q + x, 16));
      let third = v128.xor(v128.load(p + x, 32), v128.load(q + x, 32));
      if (x === last) {
        first = v128.and(first, firstBytes(width * 3 - x));
        second = v128.and(second, firstBytes(width * 3 - x - 16));
        third = v128.and(third, firstBytes(width * 3 - x - 32));
      }
      if (v128.any_true(v128.or(first, v128.or(second, third))) && load<u8>(cell) === 0) {
        store<u8>(cell, 1);
        count++;
      }
    }
  }
  return count;
}

/** The absolute difference of two runs of bytes, times 8. */
export function amplifyDifference(a: usize, b: usize, length: i32, out: usize): void {
  for (let at = 0; at < length; at += 16) {
    const once = absoluteDifference(v128.load(a + at), v128.load(b + at));
    const twice = i8x16.add_sat_u(once, once);
    const fourfold = i8x16.add_sat_u(twice, twice);
    v128.store(out + at, i8x16.add_sat_u(fourfold, fourfold));
  }
}
