/**
 * Gaussian blur of a plane of bytes that has a margin of `radius` all round; `out` has none, and the same stride.
 * `weights` holds radius + 1 floats from the centre outwards, and `scratch` one row of floats.
 */
export function blur(
  plane: usize,
  stride: i32,
  columns: i32,
  rows: i32,
  weights: usize,
  radius: i32,
  scratch: usize,
  out: usize,
): void {
  const centreWeight = v128.load32_splat(weights);
  for (let y = 0; y < rows; y++) {
    const row = plane + (y + radius) * stride;
    for (let x = 0; x < columns + 2 * radius; x += 8) {
      const centre = v128.load8x8_u(row + x);
      let low = f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(centre)), centreWeight);
      let high = f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_u(centre)), centreWeight);
      for (let k = 1; k <= radius; k++) {
        const weight = v128.load32_splat(weights + k * 4);
        const both = i16x8.add(v128.load8x8_u(row + x - k * stride), v128.load8x8_u(row + x + k * stride));
        low = f32x4.add(low, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(both)), weight));
        high = f32x4.add(high, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_u(both)), weight));
      }
      v128.store(scratch + x * 4, low);
      v128.store(scratch + x * 4, high, 16);
    }
    for (let x = 0; x < columns; x += 4) {
      const centre = scratch + (x + radius) * 4;
      let sum = f32x4.mul(v128.load(centre), centreWeight);
      for (let k = 4; k <= radius * 4; k += 4) {
        sum = f32x4.add(
          sum,
          f32x4.mul(f32x4.add(v128.load(centre - k), v128.load(centre + k)), v128.load32_splat(weights + k)),
        );
      }
      v128.store32_lane(out + y * stride + x, roundToBytes(sum), 0);
    }
  }
}

/** Adding 2^23 leaves the nearest integer in a float's lowest bits. */
export function roundToBytes(values: v128): v128 {
  return i8x16.swizzle(f32x4.add(values, f32x4.splat(8388608)), i8x16(0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
}
