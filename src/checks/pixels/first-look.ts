import { type Box, boxFromEdges, POINTS_PER_INCH, toPixels, toPoints, translate } from '../../model/box.js';
import { type Drift, driftInPixels, farthest } from '../../model/drift.js';
import { CellMap } from '../../raster/cells.js';
import { CELL, SUBPIXEL_TENTHS, TALLEST_JUMP } from '../../raster/constants.js';
import type { Arena } from '../../raster/kernels.js';
import { opposite } from '../../raster/shift.js';
import type { Overlay } from './overlay.js';
import { proofsOfChange } from './proof.js';

/** Below this resolution equal frames prove too little. */
export const FIRST_LOOK_DPI = 150;

export interface LookOptions {
  drift: Drift;
  /** The boxes of the words that are known to have stayed in place, and of all others. */
  steady: Box[];
  unsteady: Box[];
  /** Where one word replaced another, no difference is cleared. */
  replaced: Box[];
  /** A shift by whole pixels may have been applied, which leaves glyphs up to a pixel further apart. */
  aligned: boolean;
}

/** A small area, in points, whose difference the first look could not explain as noise. */
export interface Spot {
  box: Box;
  proven: boolean;
}

/** Clears what is exactly the noise of placing glyphs, proves what is gross, and leaves the rest unproven. */
export function firstLook(
  arena: Arena,
  { frames, origin, strays }: Overlay,
  cells: Box[],
  dpi: number,
  options: LookOptions,
): Spot[] {
  const { kernels } = arena;
  const { width, height } = frames.original;
  const a = frames.original.address;
  const b = frames.candidate.address;
  const local = (box: Box): Box => translate(toPixels(box, dpi), opposite(origin));
  const mayJump = new CellMap(arena, frames.original);
  mayJump.paint(options.steady.map(local), 1);
  mayJump.paint(options.unsteady.map(local), 0);
  const replaced = new CellMap(arena, frames.original);
  replaced.paint(options.replaced.map(local), 1);
  const mask = arena.allocate(width * height);
  const proofs = proofsOfChange(arena, frames, driftOf(options, dpi));
  const unexplained = arena.bytes(mask, width * height);
  const mayClear = (options.drift.right * dpi) / POINTS_PER_INCH >= SUBPIXEL_TENTHS / 10;
  for (const top of new Set(cells.map((cell) => cell.y))) {
    const rows = Math.min(CELL, height - top);
    unexplained.fill(mayClear ? 0 : 1, top * width, (top + rows) * width);
    if (mayClear) kernels.markBeyondSubpixel(a, b, width, top, rows, mask);
  }

  const spots: Spot[] = [];
  for (const cell of cells) {
    if (mayClear && options.steady.length > 0)
      kernels.clearJumps(a, b, width, height, cell.x, cell.y, mayJump.address, mask);
    const inWord = replaced.has(cell);
    const box = boundsOfMarks(unexplained, width, cell) ?? (inWord ? cell : null);
    if (!box) continue;
    const proven = proofs.isGross(cell) || (inWord && !options.aligned && proofs.hasOtherGlyphs(cell));
    spots.push({ box: toPoints(translate(box, origin), dpi), proven });
  }
  return spots.concat(strays.map((box) => ({ box: toPoints(box, dpi), proven: true })));
}

/** How many rows above and below the cells that differ the first look may read. */
export function lookingReach(options: LookOptions, dpi: number): number {
  return Math.max(options.steady.length > 0 ? TALLEST_JUMP + 2 : 0, driftOf(options, dpi) + 1);
}

function driftOf({ drift }: LookOptions, dpi: number): number {
  return farthest(driftInPixels(drift, dpi));
}

function boundsOfMarks(mask: Uint8Array, stride: number, cell: Box): Box | null {
  let left = Infinity;
  let top = Infinity;
  let right = -1;
  let bottom = -1;
  for (let y = cell.y; y < cell.y + cell.height; y++) {
    for (let x = cell.x; x < cell.x + cell.width; x++) {
      if (mask[y * stride + x] === 0) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  return right < 0 ? null : boxFromEdges(left, top, right + 1, bottom + 1);
}
