// A mark that drifts by d pixels has each of its edges drawn floor(d) or ceil(d) pixels away. So under one shift, every
// pixel of each image must lie within the range of the 2 × 2 pixels that face it in the other.
import { addLanes, outside, widenSum } from '../common';
import { noiseAt } from './noise';
import { channels, HIGH, LOW, plane, planeBytes, SLACK, stride, VALUE } from './planes';
import { bySide, MASK_BYTES, staysInFrame } from './window';

export let minX: i32 = 0;
export let maxX: i32 = 0;
export let minY: i32 = 0;
export let maxY: i32 = 0;
/** The shift last found. It is tried first, as neighbours tend to drift alike. */
export let shiftX: i32 = 0;
export let shiftY: i32 = 0;

let overEdge = false;

export function allowDrift(left: i32, right: i32, up: i32, down: i32): void {
  minX = left;
  maxX = right;
  minY = up;
  maxY = down;
  keepShift(0, 0);
}

/** Sets whether a pixel is explained by a shift that takes it out of the frame. If not, it faces the frame's last pixel. */
export function allowDriftOverEdge(allowed: bool): void {
  overEdge = allowed;
}

export function keepShift(dx: i32, dy: i32): void {
  shiftX = dx;
  shiftY = dy;
}

/** The fewest unexplained pixels that any allowed shift leaves. The search ends at a shift that leaves `enough` or fewer. */
export function findShift(window: i32, mask: usize, enough: i32): i32 {
  let least = countUnexplained(window, shiftX, shiftY, mask);
  for (let dy = minY; dy < maxY && least > enough; dy++) {
    for (let dx = minX; dx < maxX && least > enough; dx++) {
      const count = countUnexplained(window, dx, dy, mask, 0, least);
      if (count >= least) continue;
      least = count;
      keepShift(dx, dy);
    }
  }
  return least;
}

/**
 * Counts the pixels under `mask` that a shift of (dx + ½, dy + ½) leaves unexplained, giving up at `limit`.
 * They are added to the mask at `out`, unless that is 0.
 */
export function countUnexplained(
  window: i32,
  dx: i32,
  dy: i32,
  mask: usize,
  out: usize = 0,
  limit: i32 = i32.MAX_VALUE,
  twiceTheSlack: bool = false,
): i32 {
  const forward = dy * stride + dx;
  const backward = -forward - stride - 1;
  const low = LOW * planeBytes;
  const high = HIGH * planeBytes;
  const slack = SLACK * planeBytes;
  const other = plane(1, 0, VALUE) - plane(0, 0, VALUE);
  const origin = plane(0, 0, VALUE) + window;
  const zero = i8x16.splat(0);
  const again = i8x16.splat(twiceTheSlack ? -1 : 0);
  let count = 0;
  for (let band = 0; band < MASK_BYTES && count < limit; band += MASK_BYTES / 4) {
    let counts = zero;
    for (let index = band; index < band + MASK_BYTES / 4; index += 16) {
      let excessA = zero;
      let excessB = zero;
      for (let channel = 0; channel < channels; channel++) {
        const a = origin + channel * 2 * other + (index >> 5) * stride + (index & 16);
        const b = a + other;
        const noise = noiseAt(channel, index);
        const slackA = i8x16.max_u(noise, i8x16.max_u(v128.load(a + slack), v128.load(b + forward + slack)));
        const slackB = i8x16.max_u(noise, i8x16.max_u(v128.load(b + slack), v128.load(a - forward + slack)));
        const ofA = i8x16.sub_sat_u(
          outside(v128.load(a), v128.load(b + forward + low), v128.load(b + forward + high)),
          slackA,
        );
        const ofB = i8x16.sub_sat_u(
          outside(v128.load(b), v128.load(a + backward + low), v128.load(a + backward + high)),
          slackB,
        );
        excessA = v128.or(excessA, i8x16.sub_sat_u(ofA, v128.and(slackA, again)));
        excessB = v128.or(excessB, i8x16.sub_sat_u(ofB, v128.and(slackB, again)));
      }
      let unexplained = v128.and(bySide(i8x16.ne(excessA, zero), i8x16.ne(excessB, zero)), v128.load(mask + index));
      if (overEdge) unexplained = v128.and(unexplained, facesFrame(index, dx, dy));
      if (out !== 0) v128.store(out + index, v128.or(v128.load(out + index), unexplained));
      counts = i8x16.sub(counts, i8x16.ne(unexplained, zero));
    }
    count += addLanes(widenSum(counts));
  }
  return count;
}

function facesFrame(index: i32, dx: i32, dy: i32): v128 {
  return bySide(staysInFrame(index, dx, dy, 1), staysInFrame(index, -dx - 1, -dy - 1, 1));
}
