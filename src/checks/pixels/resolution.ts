import { areaOf, boxOf, POINTS_PER_INCH, type Size, spellSize, toPixels } from '../../model/box.js';
import { MOST_DRIFT } from '../../model/drift.js';
import { OPTIONS } from '../../model/options.js';
import { isPerceptual, type Settings } from '../../model/settings.js';
import { CELL } from '../../raster/constants.js';
import { usableMemory } from '../../runtime/limits.js';
import { FIRST_LOOK_DPI } from './first-look.js';
import { scoringGrid } from './scores.js';
import { SECOND_LOOK_DPI } from './second-look/slice.js';

/** A0 at 300 dpi has 140 million. */
export const MOST_PIXELS = 200e6;
/** Both frames, a mask and a picture, with Poppler's own copy. */
const BYTES_PER_PIXEL = 8;

/** Pixels by which drawing may spread a mark beyond its box, with those that a kernel reads beside it. */
const SPREAD = 4;

/** The perceptual rule never looks at less than its own resolution, whatever the scores are taken at. */
export function lookDpi(settings: Settings): number {
  if (!isPerceptual(settings)) return settings.dpi;
  // Equal frames can hide a move of one pixel, so a tighter tolerance needs smaller ones.
  const fineEnough = Math.min((FIRST_LOOK_DPI * OPTIONS.tolerance.default) / settings.tolerance, SECOND_LOOK_DPI);
  return Math.max(settings.dpi, FIRST_LOOK_DPI, Math.round(fineEnough));
}

/** How many rows away from a mark that differs the scores and the first look may read, where no text can have jumped. */
export function readingReach({ blur, tolerance }: Settings, dpi: number): number {
  const drift = Math.ceil((Math.min(tolerance, MOST_DRIFT.search) * dpi) / POINTS_PER_INCH);
  return CELL + Math.max(2 * scoringGrid(blur).reach, drift) + SPREAD;
}

/** How many points away from a mark that differs a pixel still bears on the scores. */
export function scoredReach({ blur, dpi }: Settings): number {
  return ((2 * scoringGrid(blur).reach + SPREAD) * POINTS_PER_INCH) / dpi;
}

export function pixelsOfPage(size: Size, settings: Settings): number {
  return areaOf(toPixels(boxOf(size), lookDpi(settings)));
}

/** Why a page of this size is not drawn, or null if it is. */
export function sizeRefusal(size: Size, settings: Settings): string | null {
  if (!(Math.min(size.width, size.height) > 0)) return `its size is ${spellSize(size)}; check its MediaBox and CropBox`;
  const [pixels, limit] = [pixelsOfPage(size, settings), Math.min(MOST_PIXELS, usableMemory() / BYTES_PER_PIXEL)];
  if (pixels <= limit) return null;
  const mend =
    lookDpi(settings) > FIRST_LOOK_DPI || !isPerceptual(settings)
      ? 'lower --dpi or raise --tolerance'
      : 'use --rule exact or ssim with a lower --dpi';
  const cause = `${spellSize(size)} is ${Math.round(pixels / 1e6)} million pixels at ${lookDpi(settings)} dpi`;
  return `${cause}, and the limit ${limit < MOST_PIXELS ? 'in this much memory ' : ''}is ${Math.round(limit / 1e6)} million; ${mend}`;
}
