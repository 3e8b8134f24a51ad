import { absoluteDifference, addLanes, firstBytes, widenSum } from './common';

/** The sum of absolute differences between two planes of bytes. It gives up, with the sum so far, once past `limit`. */
export function sumDifferences(
  a: usize,
  strideA: i32,
  b: usize,
  strideB: i32,
  columns: i32,
  rows: i32,
  limit: f64,
): f64 {
  const whole = columns & ~31;
  let total: f64 = 0;
  for (let y = 0; y < rows && total <= limit; y++) {
    const p = a + y * strideA;
    const q = b + y * strideB;
    let sums = i32x4.splat(0);
    for (let x = 0; x < whole; x += 32) {
      const first = i16x8.extadd_pairwise_i8x16_u(absoluteDifference(v128.load(p + x), v128.load(q + x)));
      const second = i16x8.extadd_pairwise_i8x16_u(absoluteDifference(v128.load(p + x, 16), v128.load(q + x, 16)));
      sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_s(i16x8.add(first, second)));
    }
    for (let x = whole; x < columns; x += 16) {
      sums = i32x4.add(
        sums,
        widenSum(v128.and(absoluteDifference(v128.load(p + x), v128.load(q + x)), firstBytes(columns - x))),
      );
    }
    total += addLanes(sums) as f64;
  }
  return total;
}
