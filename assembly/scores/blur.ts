/** Adding this leaves the nearest integer in a float's lowest bits. */
const ROUNDER: f32 = 8388608;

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
  for (let y = 0; y < rows; y++) {
    blurDown(plane + (y + radius) * stride, stride, columns + 2 * radius, weights, radius, scratch);
    blurAcross(scratch + radius * 4, columns, weights, radius, out + y * stride);
  }
}

export function roundToBytes(values: v128): v128 {
  const words = i16x8.narrow_i32x4_s(round(values, f32x4.splat(ROUNDER)), i32x4.splat(0));
  return i8x16.narrow_i16x8_u(words, words);
}

// Both passes take sixteen pixels at a time, in four sums.
function blurDown(row: usize, stride: i32, count: i32, weights: usize, radius: i32, out: usize): void {
  const centreWeight = v128.load32_splat(weights);
  for (let x = 0; x < count; x += 16) {
    const at = row + x;
    let left = v128.load8x8_u(at);
    let right = v128.load8x8_u(at, 8);
    let p = f32x4.mul(lowFloats(left), centreWeight);
    let q = f32x4.mul(highFloats(left), centreWeight);
    let r = f32x4.mul(lowFloats(right), centreWeight);
    let s = f32x4.mul(highFloats(right), centreWeight);
    for (let k = 1; k <= radius; k++) {
      const weight = v128.load32_splat(weights + k * 4);
      left = i16x8.add(v128.load8x8_u(at - k * stride), v128.load8x8_u(at + k * stride));
      right = i16x8.add(v128.load8x8_u(at - k * stride, 8), v128.load8x8_u(at + k * stride, 8));
      p = f32x4.add(p, f32x4.mul(lowFloats(left), weight));
      q = f32x4.add(q, f32x4.mul(highFloats(left), weight));
      r = f32x4.add(r, f32x4.mul(lowFloats(right), weight));
      s = f32x4.add(s, f32x4.mul(highFloats(right), weight));
    }
    v128.store(out + x * 4, p);
    v128.store(out + x * 4, q, 16);
    v128.store(out + x * 4, r, 32);
    v128.store(out + x * 4, s, 48);
  }
}

function blurAcross(row: usize, count: i32, weights: usize, radius: i32, out: usize): void {
  const centreWeight = v128.load32_splat(weights);
  const rounder = f32x4.splat(ROUNDER);
  for (let x = 0; x < count; x += 16) {
    const at = row + x * 4;
    let p = f32x4.mul(v128.load(at), centreWeight);
    let q = f32x4.mul(v128.load(at, 16), centreWeight);
    let r = f32x4.mul(v128.load(at, 32), centreWeight);
    let s = f32x4.mul(v128.load(at, 48), centreWeight);
    for (let k = 4; k <= radius * 4; k += 4) {
      const weight = v128.load32_splat(weights + k);
      p = f32x4.add(p, f32x4.mul(f32x4.add(v128.load(at - k), v128.load(at + k)), weight));
      q = f32x4.add(q, f32x4.mul(f32x4.add(v128.load(at - k, 16), v128.load(at + k, 16)), weight));
      r = f32x4.add(r, f32x4.mul(f32x4.add(v128.load(at - k, 32), v128.load(at + k, 32)), weight));
      s = f32x4.add(s, f32x4.mul(f32x4.add(v128.load(at - k, 48), v128.load(at + k, 48)), weight));
    }
    const left = i16x8.narrow_i32x4_s(round(p, rounder), round(q, rounder));
    const right = i16x8.narrow_i32x4_s(round(r, rounder), round(s, rounder));
    v128.store(out + x, i8x16.narrow_i16x8_u(left, right));
  }
}

function round(values: v128, rounder: v128): v128 {
  return i32x4.sub(f32x4.add(values, rounder), rounder);
}

function lowFloats(words: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(words));
}

function highFloats(words: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_u(words));
}
