import { checkDamage } from '../checks/damage.js';
import type { PageData } from '../checks/evidence.js';
import { checkPages, checkPlace } from '../checks/pages.js';
import { compareAppearance } from '../checks/pixels/appearance.js';
import { checkPixels } from '../checks/pixels/check.js';
import { checkText } from '../checks/text.js';
import type { Comparison } from '../comparison.js';
import { sizeOn } from '../document/document.js';
import { roundPoints } from '../model/box.js';
import { type PagePair, type PageResult, PERFECT_SCORES, type Scores } from '../model/report.js';
import { mapSides, type Pair } from '../model/sides.js';
import type { PlannedPair } from '../pairing/match-pages.js';
import { verdictOf } from '../verdict.js';
import { toEvidence } from './gather.js';
import { wantsPictures } from './image-folders.js';

const NO_SCORES: Scores = { ssim: null, ssim_blur: null, local_p01: null, local_min: null, local_bad_fraction: null };
const NOISE = 'the low SSIM scores come from rendering noise: nothing changed or moved beyond the tolerance';

/** Runs the checks on one pair of pages, and saves the images that were asked for. */
export async function judgePage(pair: PlannedPair, data: Pair<PageData>, comparison: Comparison): Promise<PageResult> {
  const { settings } = comparison;
  const asked = (['text', 'pixels'] as const).filter((check) => settings.checks.includes(check));
  const pages = checkPages(pair, data, comparison);
  const evidence = await toEvidence(pair, data, comparison);
  const looks = evidence && asked.includes('pixels') && !pages.findings.some(({ resized }) => resized);
  const appearance = looks ? await compareAppearance(evidence, comparison) : undefined;
  const text = evidence && asked.includes('text') ? await checkText(evidence, appearance, settings) : undefined;
  const pixels = looks ? await checkPixels(evidence, appearance, comparison) : undefined;
  const damage = evidence && checkDamage(evidence, settings);
  const outcome = verdictOf({ pages, pixels, text, damage }, [...asked, 'damage']);

  const passed = outcome.verdict === 'PASS';
  const reflowed = pair.pairing === 'reflowed' && !passed;
  const words = text?.findings.flatMap((finding) => finding.words ?? []) ?? [];
  const result: PageResult = {
    ...resultOf(pair, outcome, comparison),
    ...appearance?.scores,
    identical: outcome.verdict !== 'ERROR' && appearance?.identical === true,
    shift_x: appearance?.scored.shift.x ?? 0,
    shift_y: appearance?.scored.shift.y ?? 0,
    reason: (reflowed && reflowReason(pair)) || outcome.reason,
    regions: reflowed ? [] : (pixels?.findings.flatMap((finding) => finding.region ?? []) ?? []),
    // Amid reflowed text, most changed words have only changed page.
    text_changes: (words.length > 0 && pair.edits) || [...words, ...(text?.excused ?? [])],
    masks: evidence?.masks.applied ?? [],
    notes:
      passed && appearance?.meetsSsim === false && pixels?.notes.length === 0
        ? [NOISE, ...outcome.notes]
        : outcome.notes,
  };
  if (!settings.saveFailures && !settings.keepRendered && !wantsPictures(settings)) return result;
  return {
    ...result,
    ...(await (await import('./images.js')).saveImages(result, data, appearance?.scored, comparison)),
  };
}

/** The result of two pages that are proven to be drawn alike. */
export function identicalResult(pair: PagePair, comparison: Comparison): PageResult {
  const outcome = verdictOf({ pages: checkPlace(pair) }, ['pages']);
  return { ...resultOf(pair, outcome, comparison), identical: true, ...PERFECT_SCORES };
}

/** In the order of the JSON report's keys. */
function resultOf(pair: PagePair, outcome: ReturnType<typeof verdictOf>, { documents }: Comparison): PageResult {
  const { verdict, level, reason, notes } = outcome;
  const sizes = mapSides((side) => sizeOn(side, pair, documents));
  return {
    page: pair.original_page ?? pair.candidate_page ?? 0,
    identical: false,
    shift_x: 0,
    shift_y: 0,
    ...NO_SCORES,
    verdict,
    level,
    reason,
    original_page: pair.original_page,
    candidate_page: pair.candidate_page,
    pairing: verdict === 'PASS' ? 'paired' : pair.pairing,
    size: mapSides(
      (side) => sizes[side] && { width: roundPoints(sizes[side].width), height: roundPoints(sizes[side].height) },
    ),
    regions: [],
    text_changes: [],
    masks: [],
    notes,
    images: null,
  };
}

function reflowReason({ original_page, candidate_page }: PagePair): string | null {
  if (original_page === null) return `the text now runs on to page ${candidate_page}, which is new`;
  return candidate_page === null ? 'the text now ends before this page, which is gone' : null;
}
