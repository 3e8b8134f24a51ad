import { applyMasks } from '../../masks/pixels/apply.js';
import { type Box, boxOf, type Point, toPoints, translate } from '../../model/box.js';
import { type FullScores, PERFECT_SCORES } from '../../model/report.js';
import { mapSides, SIDES } from '../../model/sides.js';
import { CellMap, differingCells } from '../../raster/cells.js';
import { frameLoader, readRows, sameFrames, sameSize } from '../../raster/frame.js';
import { type Arena, withArena } from '../../raster/kernels.js';
import { pixelTask } from '../../raster/offload.js';
import { alignFrames, isNoShift, NO_SHIFT, opposite } from '../../raster/shift.js';
import { sameBytes } from '../../runtime/bytes.js';
import { differingBand } from './band.js';
import { firstLook, type LookOptions, lookingReach, type Spot } from './first-look.js';
import { type Overlay, overlay, type PageFrames } from './overlay.js';
import { answer, inFrame, type Probe } from './probe.js';
import { type ScoreOptions, scoreFrames, scoringGrid } from './scores.js';

export interface MeasureJob extends PageFrames {
  /** How far from `shift` to search for a better one. */
  align: number;
  score: ScoreOptions | null;
  /** Without a look, every cell that differs is a proven spot. */
  look: LookOptions | null;
  /** Unknown if the lists can be paired only once the shift is. */
  probes?: Probe[];
}

export interface Measurement {
  identical: boolean;
  shift: Point;
  scores: FullScores | null;
  /** The answers to the probes. What they prove has no spots. */
  proven?: boolean[];
  spots: Spot[];
}

const IDENTICAL: Measurement = { identical: true, shift: NO_SHIFT, scores: PERFECT_SCORES, proven: [], spots: [] };

/** Everything that one reading of a pair of frames yields. */
export const measure = pixelTask('measure', async (job: MeasureJob): Promise<Measurement> => {
  const { original, candidate } = job.files;
  // Equal PNG files need no decoding.
  if (original.format === 'png' && sameBytes(original.path, candidate.path)) return IDENTICAL;
  const load = await frameLoader(job.files);
  const masked = job.align > 0 && job.masks.blanks.length > 0 ? await import('./align-masked.js') : undefined;
  return withArena((arena) => {
    if (liesAsDrawn(job)) return measureBand(arena, job);
    const whole = load(arena);
    if (sameFrames(arena, whole)) return IDENTICAL;
    const shift = masked?.alignMasked(arena, whole, job.align, job) ?? alignFrames(arena, whole, job.align, job.shift);
    const laid = overlay(arena, whole, { ...job, shift });
    return { ...measureOverlay(arena, laid, boxOf(laid.frames.original), job), shift };
  });
});

function liesAsDrawn({ files, shift, align }: MeasureJob): boolean {
  const untouched = align === 0 && isNoShift(shift);
  return untouched && sameSize(files) && SIDES.every((side) => files[side].format === 'ppm');
}

/** Most edits touch a few lines, so only the rows around them are loaded. */
function measureBand(arena: Arena, job: MeasureJob): Measurement {
  const { edge, reach } = scoringGrid(job.score?.blur ?? 0);
  const band = differingBand(
    arena,
    job.files,
    edge,
    Math.max(2 * reach, job.look ? lookingReach(job.look, job.dpi) : 0),
  );
  if (!band) return IDENTICAL;
  const frames = mapSides((side) => readRows(arena, job.files[side], band));
  const origin = { x: 0, y: band.y };
  applyMasks(arena, frames, job.masks, { dpi: job.dpi, shift: NO_SHIFT, origin: mapSides(() => origin) });
  return measureOverlay(
    arena,
    { frames, origin, strays: [] },
    translate(boxOf(job.files.original), opposite(origin)),
    job,
  );
}

/** `whole` is the image of which the frames are a band, or all. */
function measureOverlay(arena: Arena, laid: Overlay, whole: Box, job: MeasureJob): Measurement {
  const differing = differingCells(arena, laid.frames);
  const scores = job.score && scoreFrames(arena, laid.frames, job.score, differing, whole);
  const { probes = [], dpi } = job;
  const proven = answer(arena, laid, dpi, probes, false);
  const settled = new CellMap(arena, laid.frames.original);
  for (const isProven of proven.includes(true) ? [true, false] : []) {
    const boxes = probes.filter((_, index) => proven[index] === isProven).flatMap(({ boxes }) => boxes);
    settled.paint(
      boxes.map((box) => inFrame(box, laid, dpi)),
      Number(isProven),
    );
  }
  differing.subtract(settled);
  const cells = differing.boxes();
  const spots = job.look
    ? firstLook(arena, laid, cells, job.dpi, job.look)
    : [...cells.map((cell) => translate(cell, laid.origin)), ...laid.strays].map((box) => ({
        box: toPoints(box, job.dpi),
        proven: true,
      }));

  return { identical: false, shift: NO_SHIFT, scores, proven: job.probes && proven, spots };
}
