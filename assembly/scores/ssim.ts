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

/**
 * Adds a row to the columns' sums, and takes out the row `behind` bytes earlier, if any. The three sums are of a and b,
 * in the halves of a lane; of a² + b²; and of 2ab. The last two are kept times the size of the window.
 */
function slideColumns(a: usize, b: usize, behind: i32, count: i32, sums: usize, span: i32): void {
  const keep = i32x4.splat(behind === 0 ? 0 : -1);
  const samples = i16x8.splat(COUNT as i16);
  for (let x = 0; x < count; x += 8) {
    const entering = loadPairs(a + x, b + x);
    const leaving = v128.and(loadPairs(a + x - behind, b + x - behind), keep);
    const at = sums + x * SUM;
    slideFour(i16x8.extend_low_i8x16_u(entering), i16x8.extend_low_i8x16_u(leaving), samples, at, span);
    slideFour(i16x8.extend_high_i8x16_u(entering), i16x8.extend_high_i8x16_u(leaving), samples, at + 16, span);
  }
}

/** New squares less old ones are their difference times their sum, and so it is with the products. */
function slideFour(entering: v128, leaving: v128, samples: v128, at: usize, span: i32): void {
  const step = i16x8.sub(entering, leaving);
  const scaled = i16x8.mul(step, samples);
  const both = i16x8.add(entering, leaving);
  v128.store(at, i16x8.add(v128.load(at), step));
  v128.store(at + span, i32x4.add(v128.load(at + span), i32x4.dot_i16x8_s(scaled, both)));
  v128.store(at + 2 * span, i32x4.add(v128.load(at + 2 * span), i32x4.dot_i16x8_s(scaled, swap(both))));
}

function scoreRow(sums: usize, span: i32, count: i32, out: usize): void {
  const c1 = f32x4.splat(C1);
  const c2 = f32x4.splat(C2);
  let values = addTwo(sums);
  let squares = addTwo(sums + span);
  let products = addTwo(sums + 2 * span);
  for (let x = 0; x < count; x += 4) {
    const p = sums + (x + 4) * SUM;
    const q = p + span;
    const r = q + span;
    const nextValues = addTwo(p);
    const nextSquares = addTwo(q);
    const nextProducts = addTwo(r);
    const pairs = addSeven(values, nextValues, p);
    const meanSquares = i32x4.dot_i16x8_s(pairs, pairs);
    const meanProducts = i32x4.dot_i16x8_s(pairs, swap(pairs));
    const variances = i32x4.sub(addSeven(squares, nextSquares, q), meanSquares);
    const covariances = i32x4.sub(addSeven(products, nextProducts, r), meanProducts);
    const above = f32x4.mul(
      f32x4.add(f32x4.convert_i32x4_s(meanProducts), c1),
      f32x4.add(f32x4.convert_i32x4_s(covariances), c2),
    );
    const below = f32x4.mul(
      f32x4.add(f32x4.convert_i32x4_s(meanSquares), c1),
      f32x4.add(f32x4.convert_i32x4_s(variances), c2),
    );
    v128.store(out + x * 4, f32x4.div(above, below));
    values = nextValues;
    squares = nextSquares;
    products = nextProducts;
  }
}

/** Eight pixels, each as one image's byte and then the other's. */
function loadPairs(a: usize, b: usize): v128 {
  return i8x16.shuffle(
    v128.load64_zero(a),
    v128.load64_zero(b),
    0,
    16,
    1,
    17,
    2,
    18,
    3,
    19,
    4,
    20,
    5,
    21,
    6,
    22,
    7,
    23,
  );
}

function swap(pairs: v128): v128 {
  return i8x16.shuffle(pairs, pairs, 2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13);
}

/** Each of four columns plus the next. */
function addTwo(at: usize): v128 {
  return i32x4.add(v128.load(at), v128.load(at, 4));
}

/** Four windows, from what `addTwo` gave for their first columns and for the four after those, which lie at `next`. */
function addSeven(twos: v128, nextTwos: v128, next: usize): v128 {
  const between = v128.shuffle<i64>(twos, nextTwos, 1, 2);
  return i32x4.add(i32x4.add(twos, between), i32x4.add(nextTwos, v128.load(next, 8)));
}
