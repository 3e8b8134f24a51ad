import type { Comparison } from '../../comparison.js';
import { known } from '../../model/answer.js';
import { POINTS_PER_INCH } from '../../model/box.js';
import type { FullScores } from '../../model/report.js';
import { isPerceptual, type Settings } from '../../model/settings.js';
import { both } from '../../model/sides.js';
import { distanceOf, isReplacement, type WordMove } from '../../pairing/words.js';
import { NO_SHIFT, rescaleShift } from '../../raster/shift.js';
import type { Appearance, Evidence } from '../evidence.js';
import { findInk } from './describe.js';
import { allowedDrift, exceeds } from './drift.js';
import { measure } from './measure.js';
import type { PageFrames } from './overlay.js';
import { lookDpi } from './resolution.js';
import { secondLook } from './second-look/second-look.js';
import { settleSpots } from './spots.js';

/** Scores a pair of pages and finds where they look different. Undefined if one could not be drawn. */
export async function compareAppearance(page: Evidence, comparison: Comparison): Promise<Appearance | undefined> {
  const { settings, workspace } = comparison;
  const { text, data } = page;
  const masks = { slides: page.masks.slides, blanks: page.masks.blanks };
  const drawn = both((side) => known(data[side].drawing)?.frame);
  const drawnToLook = both((side) => known(data[side].look)?.frame);
  const sizes = both((side) => data[side].size);
  if (!drawn || !drawnToLook || !sizes) return undefined;

  const [dpi, align] = [settings.dpi, settings.align];
  const replaced = text.changes.filter(isReplacement).map(({ box }) => box);
  const drift = allowedDrift(settings.tolerance, sizes, false);
  const look = isPerceptual(settings)
    ? { drift, steady: text.steady, unsteady: text.unsteady, replaced, aligned: align > 0 }
    : null;
  const score = { tile: settings.tile, blur: settings.blur, localThreshold: settings.localThreshold };
  const ratio = lookDpi(settings) / dpi;

  const first = await measure(workspace, {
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
      : await measure(workspace, { ...sharper, align: align && Math.ceil(ratio / 2), score: null, look });
  const looked = { ...sharper, shift: seen.shift };

  const own = (all: WordMove[]): WordMove[] => withoutPageShift(all, looked, settings.tolerance);
  const words = {
    ...text,
    moves: own(text.moves),
    displaced: own(text.displaced).filter(({ by }) => exceeds(by, drift)),
  };
  const { changed, unseen, moves } = await settleSpots(seen.spots, words, (unproven) =>
    secondLook(unproven, page, sizes, { ...looked, still: seen.still }, comparison),
  );
  return {
    identical: first.identical && seen.identical,
    scores: first.scores,
    scored,
    looked,
    changed,
    moves,
    meetsSsim: first.scores !== null && meetsThresholds(first.scores, settings),
    unseen,
    hasInk: (boxes) => findInk(workspace, looked, boxes),
  };
}

function meetsThresholds(scores: FullScores, settings: Settings): boolean {
  const sharp = scores.ssim >= settings.ssim && scores.local_p01 >= settings.localP01;
  return scores.local_bad_fraction <= settings.maxBadFraction && (sharp || scores.ssim_blur >= settings.ssimBlur);
}

function withoutPageShift(moves: WordMove[], { shift, dpi }: PageFrames, tolerance: number): WordMove[] {
  if (shift.x === 0 && shift.y === 0) return moves;
  const pixel = POINTS_PER_INCH / dpi;
  return moves
    .map(({ box, by }) => ({ box, by: { x: by.x + shift.x * pixel, y: by.y + shift.y * pixel } }))
    .filter((move) => distanceOf(move) > tolerance + pixel);
}
