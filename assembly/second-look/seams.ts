// Lines one pixel wide that come and go with the least drift, where two marks meet.
import { BLOCK_CELLS, CELL, SEAMS } from '../../src/raster/constants';
import { absoluteDifference, outside } from '../common';
import { BLOCK_SPAN, channels, margin, plane, SLACK, stride, VALUE } from './planes';
import { flagsAt } from './slice';

/** Levels across a pixel from which a change of brightness is steep. */
const STEEP: i8 = 64;

/** Raises the slack in those cells of the loaded block, and of a ring of pixels around it, that may have seams. */
export function forgiveSeamsAndFringes(column: i32, row: i32): void {
  for (let y = -1; y <= BLOCK_CELLS + 1; y++) {
    for (let x = -1; x <= BLOCK_CELLS + 1; x++) {
      if ((flagsAt(column + x, row + y) & SEAMS) === 0) continue;
      const first = max(y * CELL, -1) * stride + x * CELL;
      const end = min((y + 1) * CELL, BLOCK_SPAN + 1) * stride + x * CELL;
      for (let side = 0; side < 2; side++) {
        forgiveSeams(side, first, end);
        forgivePaleColour(side, first, end);
        forgiveFringes(side, first, end);
      }
    }
  }
}

/**
 * Where two fills meet inside a pixel, Poppler lets some paper show through: a line one pixel wide at any resolution,
 * and at most five eighths of the way to white. Its pixels' slack rises by its height.
 */
function forgiveSeams(side: i32, first: i32, end: i32): void {
  const luma = plane(side, 0, VALUE);
  for (let at = first; at < end; at += stride) {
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
      const slack = plane(side, channel, SLACK) + at;
      v128.store(slack, i8x16.add_sat_u(v128.load(slack), lift));
    }
  }
}

/** Between light fills a seam is hardly brighter than the lighter one, and shows as a loss of colour. */
function forgivePaleColour(side: i32, first: i32, end: i32): void {
  const luma = plane(side, 0, VALUE);
  for (let channel = 1; channel < channels; channel++) {
    const colour = plane(side, channel, VALUE);
    for (let at = first; at < end; at += stride) {
      const lost = i8x16.max_u(colourLost(luma + at, colour + at, 1), colourLost(luma + at, colour + at, stride));
      const slack = plane(side, channel, SLACK) + at;
      v128.store(slack, i8x16.add_sat_u(v128.load(slack), lost));
    }
  }
}

function colourLost(luma: usize, colour: usize, step: i32): v128 {
  const grey = i8x16.splat(-128);
  const beside = i8x16.min_u(
    absoluteDifference(v128.load(colour - step), grey),
    absoluteDifference(v128.load(colour + step), grey),
  );
  const lost = i8x16.sub_sat_u(beside, absoluteDifference(v128.load(colour), grey));
  const lighter = i8x16.gt_u(v128.load(luma), i8x16.min_u(v128.load(luma - step), v128.load(luma + step)));
  // With the usual slack of an edge, a quarter makes five eighths.
  return v128.and(lighter, i8x16.min_u(lost, i8x16.shr_u(beside, 2)));
}

/** A coloured fill may show between two marks. Its colour is not judged inside a steep change of brightness. */
function forgiveFringes(side: i32, first: i32, end: i32): void {
  const luma = plane(side, 0, VALUE);
  for (let channel = 1; channel < channels; channel++) {
    for (let at = first; at < end; at += stride) {
      const across = absoluteDifference(v128.load(luma + at - 1), v128.load(luma + at + 1));
      const along = absoluteDifference(v128.load(luma + at - stride), v128.load(luma + at + stride));
      const steepness = i8x16.sub_sat_u(i8x16.max_u(across, along), i8x16.splat(STEEP));
      const slack = plane(side, channel, SLACK) + at;
      v128.store(slack, i8x16.max_u(v128.load(slack), steepness));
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
export function uncoveredEdges(luma: usize, other: usize, step: i32): v128 {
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
