import { FIRST_LOOK_DPI } from '../checks/pixels/first-look.js';
import { SECOND_LOOK_DPI } from '../checks/pixels/second-look/slice.js';
import { areaOf, boxOf, roundPoints, type Size, toPixels } from '../model/box.js';
import { OPTIONS } from '../model/options.js';
import type { Settings } from '../model/settings.js';
import { mapSides, type Pair } from '../model/sides.js';
import { sameSize } from '../raster/frame.js';
import { usableMemory } from '../runtime/limits.js';

/** A0 at 300 dpi has 140 million. */
export const MOST_PIXELS = 200e6;
/** Both frames, a mask and a picture, with Poppler's own copy. */
const BYTES_PER_PIXEL = 8;
/** Writers round A4 to within this many points. */
const SAME_SIZE = 1;

export function isPerceptual({ appliedRule, checks }: Settings): boolean {
  return appliedRule.startsWith('perceptual') && checks.includes('pixels');
}

/** The perceptual rule never looks at less than its own resolution, whatever the scores are taken at. */
export function lookDpi(settings: Settings): number {
  if (!isPerceptual(settings)) return settings.dpi;
  // Equal frames can hide a move of one pixel, so a tighter tolerance needs smaller ones.
  const fineEnough = Math.min((FIRST_LOOK_DPI * OPTIONS.tolerance.default) / settings.tolerance, SECOND_LOOK_DPI);
  return Math.max(settings.dpi, FIRST_LOOK_DPI, Math.round(fineEnough));
}

export function pixelsOfPage(size: Size, settings: Settings): number {
  return areaOf(toPixels(boxOf(size), lookDpi(settings)));
}

/** Why a page of this size is not drawn, or null if it is. */
export function sizeRefusal(size: Size, settings: Settings): string | null {
  if (!(Math.min(size.width, size.height) > 0)) return `its size is ${spell(size)}; check its MediaBox and CropBox`;
  const [pixels, limit] = [pixelsOfPage(size, settings), Math.min(MOST_PIXELS, usableMemory() / BYTES_PER_PIXEL)];
  if (pixels <= limit) return null;
  const mend =
    lookDpi(settings) > FIRST_LOOK_DPI || !isPerceptual(settings)
      ? 'lower --dpi or raise --tolerance'
      : 'use --rule exact or ssim with a lower --dpi';
  const cause = `${spell(size)} is ${Math.round(pixels / 1e6)} million pixels at ${lookDpi(settings)} dpi`;
  return `${cause}, and the limit ${limit < MOST_PIXELS ? 'in this much memory ' : ''}is ${Math.round(limit / 1e6)} million; ${mend}`;
}

/** How two sizes differ, or null if they count as the same. */
export function sizeChange(sizes: Pair<Size>): string | null {
  const { original, candidate } = sizes;
  const apart = Math.max(Math.abs(original.width - candidate.width), Math.abs(original.height - candidate.height));
  return apart > SAME_SIZE ? `the page size changed from ${spell(original)} to ${spell(candidate)}` : null;
}

/** The `ssim` and `exact` rules need frames of one size. */
export function frameSizeChange(frames: Pair<Size>, dpi: number): string | null {
  const { original, candidate } = mapSides((side) => `${frames[side].width} × ${frames[side].height}`);
  return sameSize(frames) ? null : `the page size changed from ${original} to ${candidate} pixels at ${dpi} dpi`;
}

function spell({ width, height }: Size): string {
  return `${roundPoints(width)} × ${roundPoints(height)} pt`;
}
