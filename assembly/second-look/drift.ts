// A mark that drifts by d pixels has each of its edges drawn floor(d) or ceil(d) pixels away. So under one shift, every
// pixel of each image must lie within the range of the 2 × 2 pixels that face it in the other.
import { CELL } from '../../src/raster/constants';
import { addLanes, outside, widenSum } from '../common';
import { allowanceFor } from './grain';
import { channels, FLOOR, HIGH, LOW, plane, planeBytes, stride, VALUE } from './planes';

export const WINDOW: i32 = 2 * CELL;
/** A mask has one byte for each pixel of a window: its low half is set for the original, its high half for the candidate. */
export const MASK_BYTES: i32 = WINDOW * WINDOW;

export let minX: i32 = 0;
export let maxX: i32 = 0;
export let minY: i32 = 0;
export let maxY: i32 = 0;
/** The shift last found. It is tried first, as neighbours tend to drift alike. */
export let shiftX: i32 = 0;
export let shiftY: i32 = 0;

let doubleFloors = false;

export function allowDrift(left: i32, right: i32, up: i32, down: i32): void {
  minX = left;
  maxX = right;
  minY = up;
  maxY = down;
  shiftX = 0;
  shiftY = 0;
}

/** The fewest unexplained pixels that any allowed shift leaves. The search ends at a shift that leaves `enough` or fewer. */
export function findShift(window: i32, mask: usize, enough: i32): i32 {
  let least = countUnexplained(window, shiftX, shiftY, mask, i32.MAX_VALUE, 0);
  for (let dy = minY; dy < maxY && least > enough; dy++) {
    for (let dx = minX; dx < maxX && least > enough; dx++) {
      const count = countUnexplained(window, dx, dy, mask, least, 0);
      if (count >= least) continue;
      least = count;
      shiftX = dx;
      shiftY = dy;
    }
  }
  return least;
}

/** Counts the pixels under `mask` that the last shift leaves unexplained even with twice the usual floor. */
export function countPlain(window: i32, mask: usize): i32 {
  doubleFloors = true;
  const count = countUnexplained(window, shiftX, shiftY, mask, i32.MAX_VALUE, 0);
  doubleFloors = false;
  return count;
}

/**
 * Counts the pixels under `mask` that a shift of (dx + ½, dy + ½) leaves unexplained, giving up at `limit`.
 * They are added to the mask at `out`, unless that is 0.
 */
export function countUnexplained(window: i32, dx: i32, dy: i32, mask: usize, limit: i32, out: usize): i32 {
  const forward = dy * stride + dx;
  const backward = -forward - stride - 1;
  const low = LOW * planeBytes;
  const high = HIGH * planeBytes;
  const floor = FLOOR * planeBytes;
  const other = plane(1, 0, VALUE) - plane(0, 0, VALUE);
  const origin = plane(0, 0, VALUE) + window;
  const zero = i8x16.splat(0);
  const again = i8x16.splat(doubleFloors ? -1 : 0);
  let count = 0;
  for (let band = 0; band < MASK_BYTES && count < limit; band += MASK_BYTES / 4) {
    let counts = zero;
    for (let index = band; index < band + MASK_BYTES / 4; index += 16) {
      let excessA = zero;
      let excessB = zero;
      for (let channel = 0; channel < channels; channel++) {
        const a = origin + channel * 2 * other + (index >> 5) * stride + (index & 16);
        const b = a + other;
        const grain = allowanceFor(channel);
        const floorA = i8x16.max_u(grain, i8x16.max_u(v128.load(a + floor), v128.load(b + forward + floor)));
        const floorB = i8x16.max_u(grain, i8x16.max_u(v128.load(b + floor), v128.load(a - forward + floor)));
        const ofA = i8x16.sub_sat_u(
          outside(v128.load(a), v128.load(b + forward + low), v128.load(b + forward + high)),
          floorA,
        );
        const ofB = i8x16.sub_sat_u(
          outside(v128.load(b), v128.load(a + backward + low), v128.load(a + backward + high)),
          floorB,
        );
        excessA = v128.or(excessA, i8x16.sub_sat_u(ofA, v128.and(floorA, again)));
        excessB = v128.or(excessB, i8x16.sub_sat_u(ofB, v128.and(floorB, again)));
      }
      const unexplained = v128.and(bySide(i8x16.ne(excessA, zero), i8x16.ne(excessB, zero)), v128.load(mask + index));
      if (out !== 0) v128.store(out + index, v128.or(v128.load(out + index), unexplained));
      counts = i8x16.sub(counts, i8x16.ne(unexplained, zero));
    }
    count += addLanes(widenSum(counts));
  }
  return count;
}

export function bySide(original: v128, candidate: v128): v128 {
  return v128.bitselect(original, candidate, i8x16.splat(15));
}
