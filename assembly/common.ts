export function absoluteDifference(a: v128, b: v128): v128 {
  return v128.or(i8x16.sub_sat_u(a, b), i8x16.sub_sat_u(b, a));
}

/** How far each byte lies outside the range from `low` to `high`. */
export function outside(value: v128, low: v128, high: v128): v128 {
  return v128.or(i8x16.sub_sat_u(value, high), i8x16.sub_sat_u(low, value));
}

export function widenSum(bytes: v128): v128 {
  return i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(bytes));
}

export function addLanes(sums: v128): i32 {
  return (
    i32x4.extract_lane(sums, 0) +
    i32x4.extract_lane(sums, 1) +
    i32x4.extract_lane(sums, 2) +
    i32x4.extract_lane(sums, 3)
  );
}

/** All bits set in the first `count` bytes. */
export function firstBytes(count: i32): v128 {
  return i8x16.lt_s(
    i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
    i8x16.splat(max(min(count, 16), 0) as i8),
  );
}

export function clampIndex(index: i32, size: i32): i32 {
  return max(0, min(index, size - 1));
}
