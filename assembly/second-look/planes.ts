// The working copy of one block of both images for the second look: for each side and channel, four planes of bytes.
import { BLOCK_CELLS, CELL } from '../../src/raster/constants';
import { CHANNELS, channelPatch, isGrey } from '../luma';
import { frameOf, height, width } from './slice';

/** Windows span two cells, so the planes hold one cell more than a block. */
export const BLOCK_SPAN: i32 = (BLOCK_CELLS + 1) * CELL;

export const SURROUNDINGS: i32 = 4 * CELL;

export const VALUE: i32 = 0;
/** The least and the greatest of the 2 × 2 pixels that begin here. */
export const LOW: i32 = 1;
export const HIGH: i32 = 2;
/** How far a pixel may lie outside the other image's range: a few levels, and more on an edge, for anti-aliasing. */
export const SLACK: i32 = 3;
const KINDS: i32 = 4;

/** Levels that the rounding of a colour accounts for. */
export const FLAT_SLACK: i32 = 3;

export let stride: i32 = 0;
/** 1 while the block is all grey. */
export let channels: i32 = 1;
export let planeBytes: i32 = 0;
/** Pixels that the planes hold around the block: as far as a shift can reach. */
export let margin: i32 = 0;
let base: usize = 0;

/** Returns the bytes needed at `scratch`. */
export function layOutPlanes(scratch: usize, reach: i32): i32 {
  base = scratch;
  margin = reach + 2;
  stride = (BLOCK_SPAN + 2 * margin + 31) & ~15;
  planeBytes = stride * (BLOCK_SPAN + 2 * margin + 1);
  return 2 * CHANNELS * KINDS * planeBytes;
}

/** The address of the block's top left pixel. */
export function plane(side: i32, channel: i32, kind: i32): usize {
  return base + ((channel * 2 + side) * KINDS + kind) * planeBytes + margin * stride + margin;
}

/** The corner of the square of `SURROUNDINGS` pixels around a window, kept within the block. */
export function surroundingsOf(window: i32): i32 {
  const last = BLOCK_SPAN - SURROUNDINGS;
  return max(0, min(window / stride - CELL, last)) * stride + max(0, min((window % stride) - CELL, last));
}

export function loadPlanes(left: i32, top: i32): void {
  const span = BLOCK_SPAN + 2 * margin;
  const x = left - margin;
  const y = top - margin;
  channels = isGreyBlock(frameOf(0), x, y, span) && isGreyBlock(frameOf(1), x, y, span) ? 1 : CHANNELS;
  for (let channel = 0; channel < channels; channel++) {
    for (let side = 0; side < 2; side++) {
      const values = plane(side, channel, VALUE) - margin * stride - margin;
      channelPatch(channel, false, frameOf(side), width, height, x, y, span, span, values, stride);
      deriveRangeAndSlack(values, span);
    }
  }
}

function isGreyBlock(image: usize, left: i32, top: i32, span: i32): bool {
  const first = max(left, 0);
  for (let y = max(top, 0); y < min(top + span, height); y++)
    if (!isGrey(image + (y * width + first) * 3, min(left + span, width) - first)) return false;
  return true;
}

function deriveRangeAndSlack(values: usize, span: i32): void {
  const lows = values + LOW * planeBytes;
  const highs = values + HIGH * planeBytes;
  for (let at = 0; at < (span - 1) * stride; at += 16) {
    const p = v128.load(values + at);
    const q = v128.load(values + at, 1);
    const r = v128.load(values + at + stride);
    const s = v128.load(values + at + stride, 1);
    v128.store(lows + at, i8x16.min_u(i8x16.min_u(p, q), i8x16.min_u(r, s)));
    v128.store(highs + at, i8x16.max_u(i8x16.max_u(p, q), i8x16.max_u(r, s)));
  }
  const zero = i8x16.splat(0);
  for (let at = 0; at < (span - 2) * stride; at += 16) {
    const l = lows + at;
    const h = highs + at;
    const low = i8x16.min_u(
      i8x16.min_u(v128.load(l), v128.load(l, 1)),
      i8x16.min_u(v128.load(l + stride), v128.load(l + stride, 1)),
    );
    const high = i8x16.max_u(
      i8x16.max_u(v128.load(h), v128.load(h, 1)),
      i8x16.max_u(v128.load(h + stride), v128.load(h + stride, 1)),
    );
    // Three eighths of the contrast within the 3 × 3 pixels around.
    const half = i8x16.avgr_u(i8x16.sub(high, low), zero);
    const allowance = i8x16.avgr_u(half, i8x16.avgr_u(half, zero));
    v128.store(
      values + SLACK * planeBytes + at + stride + 1,
      i8x16.add_sat_u(allowance, i8x16.splat(FLAT_SLACK as i8)),
    );
  }
  deepenThinStrokes(values, span, 1);
  deepenThinStrokes(values, span, stride);
}

/** A thin stroke that straddles two pixels would be twice as deep within one, so the range there reaches that far. */
function deepenThinStrokes(values: usize, span: i32, step: i32): void {
  for (let at = values + stride; at < values + (span - 2) * stride; at += 16) {
    const before = v128.load(at - step);
    const p = v128.load(at);
    const q = v128.load(at + step);
    const after = v128.load(at + 2 * step);
    const darker = i8x16.sub_sat_u(i8x16.min_u(before, after), i8x16.max_u(p, q));
    const lighter = i8x16.sub_sat_u(i8x16.min_u(p, q), i8x16.max_u(before, after));
    if (!v128.any_true(v128.or(darker, lighter))) continue;
    const low = at + LOW * planeBytes;
    const high = at + HIGH * planeBytes;
    v128.store(low, i8x16.min_u(v128.load(low), i8x16.sub_sat_u(i8x16.min_u(p, q), darker)));
    v128.store(high, i8x16.max_u(v128.load(high), i8x16.add_sat_u(i8x16.max_u(p, q), lighter)));
  }
}
