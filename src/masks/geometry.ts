import type { Box, Point } from '../model/box.js';
import { type Matrix, transformBox } from '../model/matrix.js';

/** What to take out of a page's pixels before they are compared. */
export interface PixelMasks {
  /** Skipped on both sides; in the original's coordinates. */
  blanks: Box[];
}

export const NO_MASKS: PixelMasks = { blanks: [] };

/** Turns clockwise about the origin. */
export function rotation(degrees: number): Matrix {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [cos, sin, -sin, cos, 0, 0];
}

/** The bounds of a box that is turned. Text that runs at an angle is upright once it is turned back by it. */
export function turn(box: Box, degrees: number): Box {
  return degrees === 0 ? box : transformBox(box, rotation(degrees));
}

/** A step along a line that runs at an angle. */
export function along(length: number, degrees: number): Point {
  const [x, y] = rotation(degrees);
  return { x: x * length, y: y * length };
}
