import type { Comparison } from '../../comparison.js';
import { known } from '../../model/answer.js';
import { toPoints } from '../../model/box.js';
import { allowedDrift } from '../../model/drift.js';
import type { FullScores } from '../../model/report.js';
import { isPerceptual, type Settings } from '../../model/settings.js';
import { both } from '../../model/sides.js';
import { isReplacement } from '../../pairing/words.js';
import { isNoShift, NO_SHIFT, opposite, rescaleShift } from '../../raster/shift.js';
import { type Appearance, type Evidence, pairPages } from '../evidence.js';
import { measure } from './measure.js';
import { sample } from './probe.js';
import { lookDpi } from './resolution.js';
import { settle } from './settle.js';
import { sortWords } from './steady-words.js';
import { drawnChanges, findSuspects, isStill, probeOf, searchedDrift } from './suspects.js';

/** Scores a pair of pages and finds where they look different. Undefined if one could not be drawn. */
export async function compareAppearance(page: Evidence, comparison: Comparison): Promise<Appearance | undefined> {
  const { settings, workspace } = comparison;
  const { text, data } = page;
  const masks = { blanks: page.masks.blanks };
  const drawn = both((side) => known(data[side].drawing)?.frame);
  const drawnToLook = both((side) => known(data[side].look)?.frame);
  const sizes = both((side) => data[side].size);
  if (!drawn || !drawnToLook || !sizes) return undefined;

  const [dpi, align] = [settings.dpi, settings.align];
  const unshifted = findSuspects(page.pairing, sizes, settings.tolerance, false);
  const probes = align === 0 ? unshifted.map(probeOf) : undefined;
  const replaced = drawnChanges(page)
    .filter(isReplacement)
    .map(({ box }) => box);
  const drift = allowedDrift(searchedDrift(settings.tolerance, page.pairing), sizes, false);
  const { steady, unsteady } =
    align === 0 && isStill(page.pairing) ? { steady: [], unsteady: [] } : sortWords(text, settings.tolerance);
  const look = isPerceptual(settings) ? { drift, steady, unsteady, replaced, aligned: align > 0 } : null;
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
    probes: ratio === 1 ? probes : undefined,
  });
  const scored = { files: drawn, dpi, masks, shift: first.shift };
  const sharper = { files: drawnToLook, dpi: lookDpi(settings), masks, shift: rescaleShift(first.shift, ratio) };
  const seen =
    ratio === 1
      ? first
      : await measure(workspace, { ...sharper, align: align && Math.ceil(ratio / 2), score: null, look, probes });
  const looked = { ...sharper, shift: seen.shift };

  const isShifted = !isNoShift(seen.shift);
  const offset = toPoints({ ...opposite(seen.shift), width: 0, height: 0 }, looked.dpi);
  const pairing = isShifted ? pairPages(page, settings, { x: offset.x, y: offset.y }) : page.pairing;
  const suspects = isShifted ? findSuspects(pairing, sizes, settings.tolerance, true) : unshifted;
  const settled = await settle(suspects, seen, { ...page, pairing }, sizes, looked, comparison);
  return {
    // Masked text need not have been drawn.
    identical: first.identical && seen.identical && !page.masks.text?.areas.length,
    scores: first.scores,
    scored,
    looked,
    ...settled,
    drifted: pairing?.drifted ?? [],
    meetsSsim: first.scores !== null && meetsThresholds(first.scores, settings),
    sample: (boxes) => sample(workspace, looked, boxes),
  };
}

function meetsThresholds(scores: FullScores, settings: Settings): boolean {
  const sharp = scores.ssim >= settings.ssim && scores.local_p01 >= settings.localP01;
  return scores.local_bad_fraction <= settings.maxBadFraction && (sharp || scores.ssim_blur >= settings.ssimBlur);
}
