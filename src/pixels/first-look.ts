import { type Box, boxFromEdges, POINTS_PER_INCH, toPixels, toPoints, translate } from '../model/box.js';
import { mapSides, type Pair, SIDES } from '../model/sides.js';
import { CellMap } from './cells.js';
import { type Drift, driftInPixels, farthest } from './drift.js';
import { pixelsOf } from './frame.js';
import { type Arena, CELL } from './kernels.js';
import type { Overlay } from './overlay.js';
import { opposite } from './shift.js';

/** Below this resolution equal frames prove too little. */
export const FIRST_LOOK_DPI = 150;

/** A change is beyond doubt when this many pixels of a cell lie this far outside all that is near them. */
const PROOF = { pixels: 20, level: 128 };
/** Levels by which two plain fills differ beyond doubt. */
const REPAINTED = 8;
/** The longest slide, in pixels, that the kernel accepts. */
const SLIDE = 0.6;

export interface LookOptions {
  drift: Drift;
  /** The boxes of the words that are known to have stayed in place, and of all others. */
  steady: Box[];
  unsteady: Box[];
}

/** A small area, in points, whose difference the first look could not explain as noise. */
export interface Spot {
  box: Box;
  proven: boolean;
}

/** Clears what is exactly the noise of placing glyphs, proves what is gross, and leaves the rest in doubt. */
export function firstLook(
  arena: Arena,
  { frames, origin, strays }: Overlay,
  cells: Box[],
  dpi: number,
  options: LookOptions,
): Spot[] {
  const { kernels } = arena;
  const { width, height } = frames.original;
  const [a, b] = [frames.original.address, frames.candidate.address];
  const local = (box: Box): Box => translate(toPixels(box, dpi), opposite(origin));
  const mayJump = new CellMap(arena, frames.original);
  mayJump.paint(options.steady.map(local), 1);
  mayJump.paint(options.unsteady.map(local), 0);
  const mask = arena.allocate(width * height);
  const unexplained = arena.bytes(mask, width * height);
  const mayClear = (options.drift.right * dpi) / POINTS_PER_INCH >= SLIDE;
  for (const top of new Set(cells.map((cell) => cell.y))) {
    const rows = Math.min(CELL, height - top);
    unexplained.fill(mayClear ? 0 : 1, top * width, (top + rows) * width);
    if (mayClear) kernels.markUnslid(a, b, width, top, rows, mask);
  }

  const radius = farthest(driftInPixels(options.drift, dpi)) + 1;
  const enough = Math.min(PROOF.pixels * (dpi / FIRST_LOOK_DPI), CELL * 6);
  const pixels = mapSides((side) => pixelsOf(arena, frames[side]));
  const spots: Spot[] = [];
  for (const cell of cells) {
    if (mayClear && options.steady.length > 0)
      kernels.clearJumps(a, b, width, height, cell.x, cell.y, mayJump.address, mask);
    const box = boundsOfMarks(unexplained, width, cell);
    if (!box) continue;
    const outside = (p: number, q: number): number =>
      kernels.countOutsideEnvelope(p, q, width, height, cell.x, cell.y, radius, PROOF.level);
    const proven = (radius < CELL / 2 && isRepainted(pixels, width, cell)) || outside(a, b) + outside(b, a) >= enough;
    spots.push({ box: toPoints(translate(box, origin), dpi), proven });
  }
  return spots.concat(strays.map((box) => ({ box: toPoints(box, dpi), proven: true })));
}

/** Whether a whole cell has one plain colour in the original and another in the candidate. */
function isRepainted(pixels: Pair<Buffer>, width: number, cell: Box): boolean {
  const start = (cell.y * width + cell.x) * 3;
  const apart = [0, 1, 2].some(
    (channel) =>
      Math.abs((pixels.original[start + channel] as number) - (pixels.candidate[start + channel] as number)) >=
      REPAINTED,
  );
  const isPlain = (bytes: Buffer): boolean => {
    for (let row = start; row < start + CELL * width * 3; row += width * 3) {
      for (let at = 0; at < CELL * 3; at++) if (bytes[row + at] !== bytes[start + (at % 3)]) return false;
    }
    return true;
  };
  return apart && cell.width === CELL && cell.height === CELL && SIDES.every((side) => isPlain(pixels[side]));
}

function boundsOfMarks(mask: Uint8Array, stride: number, cell: Box): Box | null {
  let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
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
