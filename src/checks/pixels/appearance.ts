import type { PixelMasks } from '../../masks/geometry.js';
import { type Box, POINTS_PER_INCH, type Size } from '../../model/box.js';
import type { Settings } from '../../model/settings.js';
import { mapSides, type Pair } from '../../model/sides.js';
import { distanceOf, isReplacement, type TextComparison, type WordMove } from '../../pairing/words.js';
import { pixelTask } from '../../raster/offload.js';
import { NO_SHIFT, rescaleShift } from '../../raster/shift.js';
import type { Comparison } from '../../run/comparison.js';
import type { Material } from '../../run/gather.js';
import { isPerceptual, lookDpi } from '../../run/sizes.js';
import { allowedDrift, exceeds } from './drift.js';
import type { PageFrames } from './overlay.js';
import type { FullScores } from './scores.js';
import { secondLook } from './second-look/second-look.js';
import { settleSpots } from './spots.js';

export interface PageInput {
  pages: Pair<number>;
  sizes: Pair<Size>;
  materials: Pair<Material>;
  text: TextComparison;
  masks: PixelMasks;
}

export interface Appearance {
  identical: boolean;
  scores: FullScores | null;
  /** The frames at `--dpi`, and those that were looked at. */
  scored: PageFrames;
  looked: PageFrames;
  fails: boolean;
  reason: string | null;
  /** Where the pages look different, in points. */
  changed: Box[];
  /** The words that moved by more than the whole page did. */
  moves: WordMove[];
  /** It passes, though not by the SSIM thresholds. */
  noisy: boolean;
  /** Why a second look could not be taken. */
  failure: string | null;
}

/** The pixel check. Undefined if a page could not be drawn. */
export async function judgeAppearance(page: PageInput, comparison: Comparison): Promise<Appearance | undefined> {
  const { settings, workspace } = comparison;
  const { text, masks, sizes } = page;
  const [drawn, drawnToLook] = [framesOf(page, 'drawing'), framesOf(page, 'look')];
  if (!drawn || !drawnToLook) return undefined;
  const [dpi, align] = [settings.dpi, settings.align];
  const replaced = text.changes.filter(isReplacement).map(({ box }) => box);
  const drift = allowedDrift(settings.tolerance, sizes, false);
  const look = isPerceptual(settings)
    ? { drift, steady: text.steady, unsteady: text.unsteady, replaced, aligned: align > 0 }
    : null;
  const score = { tile: settings.tile, blur: settings.blur, localThreshold: settings.localThreshold };
  const ratio = lookDpi(settings) / dpi;

  const first = await pixelTask(workspace, 'measure', {
    files: drawn,
    dpi,
    masks,
    shift: NO_SHIFT,
    align,
    score,
    look: ratio === 1 ? look : null,
  });
  const scored = { files: drawn, dpi, masks, shift: first.shift };
  const sharper = { files: drawnToLook, dpi: lookDpi(settings), masks, shift: rescaleShift(first.shift, ratio) };
  const seen =
    ratio === 1
      ? first
      : await pixelTask(workspace, 'measure', { ...sharper, align: align && Math.ceil(ratio / 2), score: null, look });
  const looked = { ...sharper, shift: seen.shift };

  const own = (all: WordMove[]): WordMove[] => withoutPageShift(all, looked, settings.tolerance);
  const words = {
    ...text,
    moves: own(text.moves),
    displaced: own(text.displaced).filter(({ by }) => exceeds(by, drift)),
  };
  const { changed, failure, moves } = await settleSpots(seen.spots, words, (unproven) =>
    secondLook(unproven, page, { ...looked, still: seen.still }, comparison),
  );
  const meetsSsim = first.scores !== null && meetsThresholds(first.scores, settings);
  const failsSsim = settings.appliedRule.endsWith('ssim') && !meetsSsim;
  const fails = failsSsim || (settings.appliedRule !== 'ssim' && changed.length > 0);
  const reason =
    failsSsim && changed.length === 0 ? 'the SSIM scores are below the thresholds that were asked for' : null;
  const identical = first.identical && seen.identical;
  return {
    identical,
    scores: first.scores,
    scored,
    looked,
    fails,
    reason,
    changed,
    moves,
    noisy: !fails && !meetsSsim,
    failure,
  };
}

export function meetsThresholds(scores: FullScores, settings: Settings): boolean {
  const sharp = scores.ssim >= settings.ssim && scores.local_p01 >= settings.localP01;
  return scores.local_bad_fraction <= settings.maxBadFraction && (sharp || scores.ssim_blur >= settings.ssimBlur);
}

function framesOf({ materials }: PageInput, kind: 'drawing' | 'look'): PageFrames['files'] | null {
  const { original, candidate } = mapSides((side) => materials[side][kind]?.frame);
  return original && candidate ? { original, candidate } : null;
}

function withoutPageShift(moves: WordMove[], { shift, dpi }: PageFrames, tolerance: number): WordMove[] {
  if (shift.x === 0 && shift.y === 0) return moves;
  const pixel = POINTS_PER_INCH / dpi;
  return moves
    .map(({ box, by }) => ({ box, by: { x: by.x + shift.x * pixel, y: by.y + shift.y * pixel } }))
    .filter((move) => distanceOf(move) > tolerance + pixel);
}
