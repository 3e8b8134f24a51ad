import { type Point, toPoints, translate } from '../model/box.js';
import { sameBytes } from '../runtime/bytes.js';
import { countInkedCells, differingCells } from './cells.js';
import { firstLook, type LookOptions, type Spot } from './first-look.js';
import { frameLoader, sameFrames } from './frame.js';
import { withArena } from './kernels.js';
import { overlay, type PageFrames } from './overlay.js';
import { type FullScores, PERFECT_SCORES, type ScoreOptions, scoreFrames } from './scores.js';
import { alignFrames, NO_SHIFT } from './shift.js';

export interface MeasureJob extends PageFrames {
  /** How far from `shift` to search for a better one. */
  align: number;
  score: ScoreOptions | null;
  /** Without a look, every cell that differs is a proven spot. */
  look: LookOptions | null;
}

export interface Measurement {
  identical: boolean;
  shift: Point;
  scores: FullScores | null;
  spots: Spot[];
  /** Most of the page's ink has equal pixels. Known only when a spot is in doubt. */
  still: boolean;
}

const IDENTICAL: Measurement = { identical: true, shift: NO_SHIFT, scores: PERFECT_SCORES, spots: [], still: true };

/** Everything that one reading of a pair of frames yields. */
export async function measure(job: MeasureJob): Promise<Measurement> {
  const { original, candidate } = job.files;
  // Equal PNG files need no decoding.
  if (original.format === 'png' && sameBytes(original.path, candidate.path)) return IDENTICAL;
  const load = await frameLoader(job.files);
  const masked = job.align > 0 && job.masks.blanks.length > 0 ? await import('./align-masked.js') : undefined;
  return withArena((arena) => {
    const whole = load(arena);
    if (sameFrames(arena, whole)) return IDENTICAL;
    const shift = masked?.alignMasked(arena, whole, job.align, job) ?? alignFrames(arena, whole, job.align, job.shift);
    const laid = overlay(arena, whole, { ...job, shift });
    const cells = differingCells(arena, laid.frames).boxes();
    const scores = job.score && scoreFrames(arena, laid.frames, job.score, cells);
    const spots = job.look
      ? firstLook(arena, laid, cells, job.dpi, job.look)
      : [...cells.map((cell) => translate(cell, laid.origin)), ...laid.strays].map((box) => ({
          box: toPoints(box, job.dpi),
          proven: true,
        }));
    const still =
      spots.some(({ proven }) => !proven) && 2 * cells.length <= countInkedCells(arena, laid.frames.original);
    return { identical: false, shift, scores, spots, still };
  });
}
