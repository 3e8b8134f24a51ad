import { firstBytes } from '../common';
import { roundToBytes } from './blur';

/**
 * Adds 1 − SSIM over a block of the map to the image's tiles (doubles, row by row; none if `tiles` is 0).
 * Returns the same sum without the pixels within `border` of the image's edge.
 */
export function addToTiles(
  map: usize,
  left: i32,
  top: i32,
  columns: i32,
  rows: i32,
  width: i32,
  height: i32,
  border: i32,
  tile: i32,
  tiles: usize,
): f64 {
  const across = (width + tile - 1) / tile;
  let inner: f64 = 0;
  for (let y = top; y < top + rows; y++) {
    const row = map + ((y - top) * columns - left) * 4;
    if (y >= border && y < height - border)
      inner += shortfall(row, max(left, border), min(left + columns, width - border));
    if (tiles === 0) continue;
    for (let x = left; x < left + columns; ) {
      const column = x / tile;
      const end = min((column + 1) * tile, left + columns);
      const at = tiles + ((y / tile) * across + column) * 8;
      store<f64>(at, load<f64>(at) + shortfall(row, x, end));
      x = end;
    }
  }
  return inner;
}

/** Draws a block of the map into a grey image: white is alike, black is 0 or less. */
export function paintMap(map: usize, columns: i32, rows: i32, out: usize, stride: i32): void {
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x += 4) {
      const levels = f32x4.mul(f32x4.pmax(v128.load(map + (y * columns + x) * 4), f32x4.splat(0)), f32x4.splat(255));
      const at = out + y * stride + x;
      v128.store32_lane(at, v128.bitselect(roundToBytes(levels), v128.load32_zero(at), firstBytes(columns - x)), 0);
    }
  }
}

function shortfall(row: usize, from: i32, to: i32): f64 {
  let sums = f32x4.splat(0);
  let x = from;
  for (; x + 4 <= to; x += 4) sums = f32x4.add(sums, f32x4.sub(f32x4.splat(1), v128.load(row + x * 4)));
  let total: f64 =
    f32x4.extract_lane(sums, 0) +
    f32x4.extract_lane(sums, 1) +
    f32x4.extract_lane(sums, 2) +
    f32x4.extract_lane(sums, 3);
  for (; x < to; x++) total += 1 - load<f32>(row + x * 4);
  return total;
}
