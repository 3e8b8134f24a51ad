import { stride } from './planes';

/** The least byte of a square of a plane, whose edge is a multiple of 16; with `flip`, the least of 255 minus each. */
export function leastIn(corner: usize, edge: i32, flip: bool): i32 {
  const mask = i8x16.splat(flip ? -1 : 0);
  let least = i8x16.splat(-1);
  for (let row = corner; row < corner + edge * stride; row += stride) {
    for (let x = 0; x < edge; x += 16) least = i8x16.min_u(least, v128.xor(v128.load(row + x), mask));
  }
  least = i8x16.min_u(least, i64x2.shuffle(least, least, 1, 0));
  least = i8x16.min_u(least, i64x2.shr_u(least, 32));
  least = i8x16.min_u(least, i64x2.shr_u(least, 16));
  return i8x16.extract_lane_u(i8x16.min_u(least, i64x2.shr_u(least, 8)), 0);
}

export function contrastIn(corner: usize, edge: i32): i32 {
  return 255 - leastIn(corner, edge, true) - leastIn(corner, edge, false);
}
