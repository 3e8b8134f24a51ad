// A faint mark can be smaller than JPEG's error at each pixel. But that error nearly cancels over a few pixels, and a
// mark does not. So what the noise excused is averaged over squares and strips of the window.
import { keepShift, maxX, maxY, minX, minY, shiftX, shiftY } from './drift';
import { noiseAt, noiseOfWindow, sampleEdge } from './noise';
import { channels, FLAT_SLACK, HIGH, LOW, plane, planeBytes, SLACK, stride, VALUE } from './planes';
import { MASK_BYTES, WINDOW } from './window';

/** The edge, in pixels, of the tiles that squares and strips are made of. */
const TILE: i32 = 4;
const TILES: i32 = WINDOW / TILE;
/** Width and height in tiles. The strips find lines and the stems of letters. */
const SHAPES = memory.data<u8>([2, 2, 4, 4, 8, 8, 8, 1, 1, 8, 8, 2, 2, 8]);
const SHAPE_COUNT: i32 = 7;
/** The mean of n samples may be off by this share of their noise, over √n. Colour bleeds, so its errors cancel less. */
const BRIGHTNESS_SHARE: f32 = 0.7;
const COLOUR_SHARE: f32 = 0.7;

/** A summed-area table of the tiles, with a first row and column of zeros. */
const sums = memory.data((TILES + 1) * (TILES + 1) * 4 + 16, 16);
const ROW_BYTES: i32 = (TILES + 1) * 4;

/** Whether every allowed shift leaves a mean that is more than noise. If so, the mask at `out` holds where. */
export function meanChanged(window: i32, counted: usize, out: usize): bool {
  if (meansAgree(window, shiftX, shiftY, counted, 0)) return false;
  for (let dy = minY; dy < maxY; dy++) {
    for (let dx = minX; dx < maxX; dx++) {
      if (!meansAgree(window, dx, dy, counted, 0)) continue;
      keepShift(dx, dy);
      return false;
    }
  }
  memory.fill(out, 0, MASK_BYTES);
  return !meansAgree(window, shiftX, shiftY, counted, out);
}

function meansAgree(window: i32, dx: i32, dy: i32, counted: usize, out: usize): bool {
  for (let channel = 0; channel < channels; channel++) {
    const greatestTile = sumExcused(plane(0, channel, VALUE) + window, channel, dy * stride + dx, counted);
    const noise = (noiseOfWindow(channel) as f32) * (channel === 0 ? BRIGHTNESS_SHARE : COLOUR_SHARE);
    const sample = sampleEdge(channel) as f32;
    for (let shape = SHAPES; shape < SHAPES + 2 * SHAPE_COUNT; shape += 2) {
      const wide = load<u8>(shape) as i32;
      const high = load<u8>(shape, 1) as i32;
      const samples = max<f32>(f32(wide * TILE) / sample, 1) * max<f32>(f32(high * TILE) / sample, 1);
      const mean = f32(FLAT_SLACK) + noise / sqrt(samples);
      // Each difference was counted from both sides.
      const area = wide * high * TILE * TILE;
      const limit = i32(mean * (area as f32) * 2);
      if (greatestTile * wide * high > limit && anyExceeds(wide, high, limit, out)) return false;
    }
  }
  return true;
}

/**
 * Fills `sums` with how far the original lies above the candidate, where that is within the peaks of noise.
 * Returns the greatest sum of a tile, either way.
 */
function sumExcused(original: usize, channel: i32, forward: i32, counted: usize): i32 {
  const other = plane(1, 0, VALUE) - plane(0, 0, VALUE);
  const low = LOW * planeBytes;
  const high = HIGH * planeBytes;
  const slack = SLACK * planeBytes;
  let most = i32x4.splat(0);
  for (let x = 0; x < WINDOW; x += 16) {
    let total = i16x8.splat(0);
    let columns = i32x4.splat(0);
    for (let y = 0; y < WINDOW; y++) {
      const a = original + y * stride + x;
      const b = a + other;
      const facingA = b + forward;
      const facingB = a - forward - stride - 1;
      const aAbove = i8x16.sub_sat_u(v128.load(a), v128.load(facingA + high));
      const aBelow = i8x16.sub_sat_u(v128.load(facingA + low), v128.load(a));
      const bAbove = i8x16.sub_sat_u(v128.load(b), v128.load(facingB + high));
      const bBelow = i8x16.sub_sat_u(v128.load(facingB + low), v128.load(b));
      // Greater differences and steep edges are judged pixel by pixel, as they may belong to marks on top of the image.
      const steep = i8x16.max_u(v128.load(a + slack), v128.load(b + slack));
      const difference = i8x16.max_u(v128.or(aAbove, aBelow), v128.or(bAbove, bBelow));
      const index = y * WINDOW + x;
      const noise = noiseAt(channel, index);
      const peak = i8x16.add_sat_u(noise, i8x16.avgr_u(noise, i8x16.splat(0)));
      const within = v128.and(i8x16.le_u(difference, peak), i8x16.le_u(steep, noise));
      const excused = v128.and(within, v128.load(counted + index));
      total = i16x8.add(total, i16x8.add(pairSums(aAbove, excused), pairSums(bBelow, excused)));
      total = i16x8.sub(total, i16x8.add(pairSums(aBelow, excused), pairSums(bAbove, excused)));
      if (y % TILE !== TILE - 1) continue;
      const tiles = i32x4.extadd_pairwise_i16x8_s(total);
      most = i32x4.max_s(most, i32x4.abs(tiles));
      columns = i32x4.add(columns, tiles);
      total = i16x8.splat(0);
      v128.store(sumAt(x / TILE + 1, y / TILE + 1), columns);
    }
  }
  for (let y = 1; y <= TILES; y++) {
    for (let x = 2; x <= TILES; x++) store<i32>(sumAt(x, y), load<i32>(sumAt(x, y)) + load<i32>(sumAt(x - 1, y)));
  }
  most = i32x4.max_s(most, i64x2.shuffle(most, most, 1, 0));
  return max(i32x4.extract_lane(most, 0), i32x4.extract_lane(most, 1));
}

function pairSums(bytes: v128, mask: v128): v128 {
  return i16x8.extadd_pairwise_i8x16_u(v128.and(bytes, mask));
}

function sumAt(x: i32, y: i32): usize {
  return sums + y * ROW_BYTES + x * 4;
}

/** Whether the sum in some rectangle of tiles is beyond `limit`. All such are set in the mask at `out`, unless that is 0. */
function anyExceeds(wide: i32, high: i32, limit: i32, out: usize): bool {
  let found = false;
  for (let y = 0; y + high <= TILES; y++) {
    for (let x = 0; x + wide <= TILES; x++) {
      const above = load<i32>(sumAt(x + wide, y)) - load<i32>(sumAt(x, y));
      const sum = load<i32>(sumAt(x + wide, y + high)) - load<i32>(sumAt(x, y + high)) - above;
      if (abs(sum) <= limit) continue;
      if (out === 0) return true;
      found = true;
      for (let line = y * TILE; line < (y + high) * TILE; line++) {
        memory.fill(out + line * WINDOW + x * TILE, 255, wide * TILE);
      }
    }
  }
  return found;
}
