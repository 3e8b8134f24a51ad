import { areaOf, type Box, boxOf, clip, type Point, type Size, translate } from '../model/box.js';
import { mapSides, type Pair } from '../model/sides.js';
import type { Frame } from './frame.js';
import type { Arena } from './kernels.js';

export const NO_SHIFT: Point = { x: 0, y: 0 };

/** Rows of luma, `stride` bytes apart. */
export interface Plane extends Size {
  address: number;
  stride: number;
}

export interface Match {
  /** The translation applied to the candidate, in pixels. */
  shift: Point;
  /** The mean absolute luma difference over the overlap. */
  difference: number;
}

export function lumaOf(arena: Arena, frame: Frame, pixels: Box = boxOf(frame)): Plane {
  const { x, y, width, height } = pixels;
  const address = arena.allocate(width * height);
  arena.kernels.lumaPatch(frame.address, frame.width, frame.height, x, y, width, height, address, width);
  return { address, width, height, stride: width };
}

/** The whole-page shift within `reach` of `around` that fits best. */
export function alignFrames(arena: Arena, frames: Pair<Frame>, reach: number, around: Point = NO_SHIFT): Point {
  if (reach === 0) return around;
  return arena.scoped(
    () =>
      bestMatch(
        arena,
        mapSides((side) => lumaOf(arena, frames[side])),
        shiftsWithin(reach, around),
      ).shift,
  );
}

/** A tie goes to the earlier shift. */
export function bestMatch(arena: Arena, { original, candidate }: Pair<Plane>, shifts: Point[]): Match {
  let best: Match = { shift: NO_SHIFT, difference: Infinity };
  for (const shift of shifts) {
    const { original: a, candidate: b } = overlapOf({ original, candidate }, shift);
    if (areaOf(a) === 0) continue;
    const sum = arena.kernels.sumDifferences(
      original.address + a.y * original.stride + a.x,
      original.stride,
      candidate.address + b.y * candidate.stride + b.x,
      candidate.stride,
      a.width,
      a.height,
      best.difference * areaOf(a) + 1,
    );
    if (sum / areaOf(a) < best.difference) best = { shift, difference: sum / areaOf(a) };
    if (sum === 0) break;
  }
  return best;
}

/** Smallest first. */
export function shiftsWithin(reach: number, around: Point = NO_SHIFT): Point[] {
  const side = 2 * reach + 1;
  return Array.from({ length: side * side }, (_, index) => ({
    x: around.x + (index % side) - reach,
    y: around.y + Math.floor(index / side) - reach,
  })).sort((a, b) => a.x ** 2 + a.y ** 2 - b.x ** 2 - b.y ** 2);
}

/** The part that two images share once the candidate is shifted, in each one's own pixels. */
export function overlapOf(sizes: Pair<Size>, shift: Point): Pair<Box> {
  const original = clip(boxOf(sizes.original), translate(boxOf(sizes.candidate), shift));
  return { original, candidate: translate(original, opposite(shift)) };
}

export function opposite({ x, y }: Point): Point {
  return { x: 0 - x, y: 0 - y };
}

export function rescaleShift({ x, y }: Point, factor: number): Point {
  return { x: Math.round(x * factor) + 0, y: Math.round(y * factor) + 0 };
}
