// How much contrast lies around a window. JPEG spreads an edge's error over its whole block, which may reach beyond the
// planes, so the cells are measured in the frames, each when it is first needed.
import { CELL } from '../../src/raster/constants';
import { CHANNELS, channelPatch } from '../luma';
import { leastByte } from './extremes';
import { across, down, frameOf, height, width } from './slice';
import { column, row } from './window';

/** For each side, the greatest value and 255 minus the least. They are all 0 only until the cell is measured. */
const EXTREMES_BYTES: i32 = 4;

const patch = memory.data(CELL * CELL + 16, 16);
let extremes: usize = 0;

export function detailBytes(): i32 {
  return CHANNELS * across * down * EXTREMES_BYTES;
}

/** `zeroed` has `detailBytes()` bytes. */
export function keepDetailAt(zeroed: usize): void {
  extremes = zeroed;
}

/** The contrast that both sides have within `reach` cells of the window. A mark that only one has adds nothing to it. */
export function sharedContrast(channel: i32, reach: i32): i32 {
  let most = i8x16.splat(0);
  for (let y = max(row - reach, 0); y < min(row + 2 + reach, down); y++) {
    for (let x = max(column - reach, 0); x < min(column + 2 + reach, across); x++) {
      const cell = extremes + ((channel * down + y) * across + x) * EXTREMES_BYTES;
      if (load<u32>(cell) === 0) measureCell(channel, x, y, cell);
      most = i8x16.max_u(most, v128.load32_zero(cell));
    }
  }
  const spans = i16x8.extadd_pairwise_i8x16_u(most);
  return (min(i16x8.extract_lane_u(spans, 0), i16x8.extract_lane_u(spans, 1)) as i32) - 255;
}

function measureCell(channel: i32, x: i32, y: i32, out: usize): void {
  for (let side = 0; side < 2; side++) {
    channelPatch(channel, false, frameOf(side), width, height, x * CELL, y * CELL, CELL, CELL, patch, CELL);
    let low = v128.load(patch);
    let high = low;
    for (let at = patch + CELL; at < patch + CELL * CELL; at += CELL) {
      low = i8x16.min_u(low, v128.load(at));
      high = i8x16.max_u(high, v128.load(at));
    }
    store<u8>(out + 2 * side, 255 - leastByte(v128.not(high)));
    store<u8>(out + 2 * side + 1, 255 - leastByte(low));
  }
}
