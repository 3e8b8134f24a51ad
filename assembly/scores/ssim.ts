import { SSIM_WINDOW as WINDOW } from '../../src/raster/constants';

const COUNT: i32 = WINDOW * WINDOW;
// (255 K)² for K1 = 0.01 and K2 = 0.03, scaled to work on sums of 49 pixels. The 48 gives the sample covariance.
const C1: f32 = (2.55 * 2.55 * 49 * 49) as f32;
const C2: f32 = (7.65 * 7.65 * 49 * 48) as f32;
/** Bytes that `scratch` needs for each of the three sums of a column. */
const SUM: i32 = 4;

/**
 * The SSIM map, as rows of `columns` floats, of two planes that have a margin of 3 all round.
 * Sums are exact integers, so the result is exactly 1 wherever the windows are equal.
 * `scratch` holds 3 × (stride + 8) integers.
 */
export function ssimMap(a: usize, b: usize, stride: i32, columns: i32, rows: i32, scratch: usize, out: usize): void {
  const span = (stride + 8) * SUM;
  memory.fill(scratch, 0, 3 * span);
  for (let y = 0; y < rows + WINDOW - 1; y++) {
    slideColumns(a + y * stride, b + y * stride, y < WINDOW ? 0 : WINDOW * stride, columns + WINDOW - 1, scratch, span);
    if (y >= WINDOW - 1) scoreRow(scratch, span, columns, out + (y - WINDOW + 1) * columns * 4);
  }
}

/** Adds a row to the columns' sums, and takes out the row `behind` bytes earlier, if any. */
function slideColumns(a: usize, b: usize, behind: i32, count: i32, sums: usize, span: i32): void {
  const keep = i32x4.splat(behind === 0 ? 0 : -1);
  for (let x = 0; x < count; x += 4) {
    const entering = loadPairs(a + x, b + x);
    const leaving = v128.and(loadPairs(a + x - behind, b + x - behind), keep);
    const step = i16x8.sub(entering, leaving);
    const squares = i32x4.dot_i16x8_s(step, i16x8.add(entering, leaving));
    const products = i32x4.sub(i32x4.dot_i16x8_s(entering, swap(entering)), i32x4.dot_i16x8_s(leaving, swap(leaving)));
    const at = sums + x * SUM;
    v128.store(at, i16x8.add(v128.load(at), step));
    v128.store(at + span, i32x4.add(v128.load(at + span), squares));
    v128.store(at + 2 * span, i32x4.add(v128.load(at + 2 * span), products));
  }
}

function scoreRow(sums: usize, span: i32, count: i32, out: usize): void {
  const c1 = f32x4.splat(C1);
  const c2 = f32x4.splat(C2);
  const samples = i32x4.splat(COUNT);
  for (let x = 0; x < count; x += 4) {
    const p = sums + x * SUM;
    const q = p + span;
    const r = q + span;
    const pairs = i32x4.add(addFour(p), addThree(p));
    const meanSquares = i32x4.dot_i16x8_s(pairs, pairs);
    const meanProducts = i32x4.dot_i16x8_s(pairs, swap(pairs));
    const variances = i32x4.sub(i32x4.mul(i32x4.add(addFour(q), addThree(q)), samples), meanSquares);
    const covariances = i32x4.sub(i32x4.mul(i32x4.add(addFour(r), addThree(r)), samples), meanProducts);
    const above = f32x4.mul(
      f32x4.add(f32x4.convert_i32x4_s(meanProducts), c1),
      f32x4.add(f32x4.convert_i32x4_s(covariances), c2),
    );
    const below = f32x4.mul(
      f32x4.add(f32x4.convert_i32x4_s(meanSquares), c1),
      f32x4.add(f32x4.convert_i32x4_s(variances), c2),
    );
    v128.store(out + x * 4, f32x4.div(above, below));
  }
}

/** Four pixels, each with one image's value in the low half of a lane and the other's in the high half. */
function loadPairs(a: usize, b: usize): v128 {
  return i16x8.extend_low_i8x16_u(
    i8x16.shuffle(v128.load32_zero(a), v128.load32_zero(b), 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23),
  );
}

function swap(pairs: v128): v128 {
  return i8x16.shuffle(pairs, pairs, 2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13);
}

// A window's seven columns are added in two parts, each small enough for the compiler to inline.
function addFour(at: usize): v128 {
  return i32x4.add(i32x4.add(v128.load(at), v128.load(at, 4)), i32x4.add(v128.load(at, 8), v128.load(at, 12)));
}

function addThree(at: usize): v128 {
  return i32x4.add(i32x4.add(v128.load(at, 16), v128.load(at, 20)), v128.load(at, 24));
}
