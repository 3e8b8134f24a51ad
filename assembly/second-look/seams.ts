// Lines one pixel wide that come and go with the least drift, where two marks meet.
import { absoluteDifference, outside } from '../common';
import { BLOCK_SPAN, channels, FLOOR, margin, plane, stride, VALUE } from './planes';

/**
 * Where two fills meet inside a pixel, Poppler lets some paper show through: a line one pixel wide at any resolution,
 * and at most five eighths of the way to white. Its pixels' floors rise by its height.
 */
export function forgiveSeams(side: i32): void {
  const luma = plane(side, 0, VALUE);
  for (let at = -stride; at < (BLOCK_SPAN + 1) * stride; at += 16) {
    const value = v128.load(luma + at);
    const across = i8x16.max_u(v128.load(luma + at - 1), v128.load(luma + at + 1));
    const along = i8x16.max_u(v128.load(luma + at - stride), v128.load(luma + at + stride));
    const beside = i8x16.min_u(across, along);
    const halfWay = i8x16.avgr_u(beside, i8x16.splat(-1));
    const palest = i8x16.avgr_u(halfWay, i8x16.avgr_u(halfWay, i8x16.splat(-1)));
    const seam = v128.and(i8x16.gt_u(value, beside), i8x16.le_u(value, palest));
    if (!v128.any_true(seam)) continue;
    const lift = v128.and(seam, i8x16.sub_sat_u(value, beside));
    for (let channel = 0; channel < channels; channel++) {
      const floor = plane(side, channel, FLOOR) + at;
      v128.store(floor, i8x16.add_sat_u(v128.load(floor), lift));
    }
  }
}

/** A coloured fill may show between two marks. Its colour is not judged inside a steep change of brightness. */
export function forgiveFringes(side: i32): void {
  const luma = plane(side, 0, VALUE);
  for (let channel = 1; channel < channels; channel++) {
    for (let at = -stride; at < (BLOCK_SPAN + 1) * stride; at += 16) {
      const across = absoluteDifference(v128.load(luma + at - 1), v128.load(luma + at + 1));
      const along = absoluteDifference(v128.load(luma + at - stride), v128.load(luma + at + stride));
      const floor = plane(side, channel, FLOOR) + at;
      v128.store(floor, i8x16.max_u(v128.load(floor), i8x16.sub_sat_u(i8x16.max_u(across, along), i8x16.splat(64))));
    }
  }
}

/** Paper that shows between two marks, up to 1½ pixels wide. The least drift closes it, so it parts them in both images. */
export function narrowGaps(luma: usize, step: i32, paper: v128): v128 {
  const zero = i8x16.splat(0);
  const here = absoluteDifference(v128.load(luma), paper);
  const before = absoluteDifference(v128.load(luma - step), paper);
  const after = absoluteDifference(v128.load(luma + step), paper);
  const banks = i8x16.min_u(
    absoluteDifference(v128.load(luma - 2 * step), paper),
    absoluteDifference(v128.load(luma + 2 * step), paper),
  );
  const half = i8x16.avgr_u(banks, zero);
  const dips = i8x16.gt_u(i8x16.sub_sat_u(i8x16.avgr_u(banks, half), here), i8x16.splat(8));
  const narrow = i8x16.ge_u(i8x16.avgr_u(here, i8x16.min_u(before, after)), i8x16.avgr_u(half, zero));
  return v128.and(v128.and(dips, narrow), i8x16.ge_u(i8x16.max_u(before, after), half));
}

/** The edge of a line that another was drawn over: it lies between two different colours, and `other` has its like close by. */
export function uncovered(luma: usize, other: usize, step: i32): v128 {
  const here = v128.load(luma);
  const before = v128.load(luma - step);
  const after = v128.load(luma + step);
  const ridge = outside(here, i8x16.min_u(before, after), i8x16.max_u(before, after));
  const edge = i8x16.gt_u(i8x16.min_u(ridge, absoluteDifference(before, after)), i8x16.splat(16));
  if (!v128.any_true(edge)) return edge;
  let nearest = i8x16.splat(-1);
  for (let at = 1 - margin; at < margin; at++)
    nearest = i8x16.min_u(nearest, absoluteDifference(here, v128.load(other + at * step)));
  return v128.and(edge, i8x16.le_u(nearest, i8x16.splat(2)));
}
