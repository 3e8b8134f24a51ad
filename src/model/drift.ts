import { POINTS_PER_INCH, type Point, type Size } from './box.js';
import type { Pair } from './sides.js';

/** How far the candidate's marks may lie from the original's in each direction; `left` and `up` are negative. */
export interface Drift {
  left: number;
  right: number;
  up: number;
  down: number;
}

/** Half a pixel of the first look: what a whole-pixel shift leaves of a true one. */
const ALIGNMENT_ERROR = 0.24;

/**
 * In points. Up to `shape`, a tolerance forgives any edge that lies elsewhere; beyond it, only marks that moved whole.
 * Where no list says which those are, the pixels are searched for them, as far as `search`.
 */
export const MOST_DRIFT = { shape: 1, search: 6 };

/** In points. A page whose size was rounded may have its content anchored at either edge, or scaled. */
export function allowedDrift(tolerance: number, sizes: Pair<Size>, shifted: boolean): Drift {
  const reach = tolerance + (shifted ? ALIGNMENT_ERROR : 0);
  const [wider, taller] = [
    sizes.candidate.width - sizes.original.width,
    sizes.candidate.height - sizes.original.height,
  ];
  return {
    left: Math.min(wider, 0) - reach,
    right: Math.max(wider, 0) + reach,
    up: Math.min(taller, 0) - reach,
    down: Math.max(taller, 0) + reach,
  };
}

/** Rounds outwards, and to at least one pixel, since any drift at all can move an edge that far. */
export function driftInPixels(drift: Drift, dpi: number): Drift {
  const pixels = (points: number): number => Math.max(1, Math.ceil((points * dpi) / POINTS_PER_INCH));
  return { left: -pixels(-drift.left), right: pixels(drift.right), up: -pixels(-drift.up), down: pixels(drift.down) };
}

export function exceeds({ x, y }: Point, { left, right, up, down }: Drift): boolean {
  return x < left || x > right || y < up || y > down;
}

export function farthest({ left, right, up, down }: Drift): number {
  return Math.max(-left, right, -up, down);
}
