import { areaOf, type Box, boxOf, clip, type Point, type Size, translate } from '../model/box.js';
import { mapSides, type Pair } from '../model/sides.js';
import type { Frame } from './frame.js';
import type { Arena } from './kernels.js';

export const NO_SHIFT: Point = { x: 0, y: 0 };

/** Rows of luma, `stride` bytes apart. */
interface Plane extends Size {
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

/** The whole-page shift within `reach` of `around` that fits best, judged by the `open` parts of the original. */
export function alignFrames(arena: Arena, frames: Pair<Frame>, reach: number, around = NO_SHIFT, open?: Box[]): Point {
  if (reach === 0) return around;
  return arena.scoped(() => {
    const planes = mapSides((side) => lumaOf(arena, frames[side]));
    const { shift, difference } = bestMatch(arena, planes, shiftsWithin(reach, around), open);
    return difference < Infinity ? shift : around;
  });
}

/** A tie goes to the earlier shift. */
function bestMatch(arena: Arena, planes: Pair<Plane>, shifts: Point[], open = [boxOf(planes.original)]): Match {
  const { original, candidate } = planes;
  const start = (plane: Plane, { x, y }: Point): number => plane.address + y * plane.stride + x;
  let best: Match = { shift: NO_SHIFT, difference: Infinity };
  for (const shift of shifts) {
    const overlap = overlapOf(planes, shift).original;
    const parts = open.map((part) => clip(part, overlap)).filter((part) => areaOf(part) > 0);
    const area = parts.reduce((sum, part) => sum + areaOf(part), 0);
    if (area === 0) continue;
    // The kernel gives up once this shift cannot win.
    const limit = best.difference * area + 1;
    let sum = 0;
    for (const part of parts) {
      const a = start(original, part);
      const b = start(candidate, translate(part, opposite(shift)));
      sum += arena.kernels.sumDifferences(
        a,
        original.stride,
        b,
        candidate.stride,
        part.width,
        part.height,
        limit - sum,
      );
    }
    if (sum / area < best.difference) best = { shift, difference: sum / area };
    if (sum === 0) break;
  }
  return best;
}

/** Smallest first. */
function shiftsWithin(reach: number, around: Point = NO_SHIFT): Point[] {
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

export function isNoShift({ x, y }: Point): boolean {
  return x === 0 && y === 0;
}
