import type { Comparison } from '../comparison.js';
import { known } from '../model/answer.js';
import { spellSize } from '../model/box.js';
import { type CheckResult, NOTHING_FOUND } from '../model/findings.js';
import type { PagePair } from '../model/report.js';
import { isPerceptual, type Settings } from '../model/settings.js';
import { both, mapSides, type Pair } from '../model/sides.js';
import { sameSize } from '../raster/frame.js';
import type { PageData } from './evidence.js';

/** Writers round A4 to within this many points. */
const SAME_SIZE = 1;

/** A page that is new, gone or out of order fails whichever checks are asked for. */
export function checkPlace({ pairing, original_page, candidate_page }: PagePair): CheckResult {
  const misplaced = pairing === 'moved' || original_page === null || candidate_page === null;
  return { ...NOTHING_FOUND, findings: misplaced ? [{ level: 'pages' }] : [] };
}

/** A page's place and size. Pixels cannot be compared at another size, so that fails without the `pages` check too. */
export function checkPages(pair: PagePair, data: Pair<PageData>, { documents, settings }: Comparison): CheckResult {
  const level = settings.checks.includes('pages') ? 'pages' : 'pixels';
  const slack = Math.max(SAME_SIZE, documents.original.sizeError);
  const reason = settings.checks.includes(level) && (sizeChange(data, slack) ?? frameSizeChange(data, settings));
  const { findings } = checkPlace(pair);
  return { ...NOTHING_FOUND, findings: reason ? [...findings, { level, resized: true, reason }] : findings };
}

/** A baseline that keeps no size has it in its snapshot, or cannot give the page's frame either. */
function sizeChange(data: Pair<PageData>, slack: number): string | null {
  const sizes = both((side) => data[side].size);
  if (!sizes) return null;
  const { original, candidate } = sizes;
  const apart = Math.max(Math.abs(original.width - candidate.width), Math.abs(original.height - candidate.height));
  return apart > slack ? `the page size changed from ${spellSize(original)} to ${spellSize(candidate)}` : null;
}

/** The `ssim` and `exact` rules need frames of one size. */
function frameSizeChange(data: Pair<PageData>, settings: Settings): string | null {
  const frames = both((side) => known(data[side].drawing)?.frame);
  if (!frames || sameSize(frames) || isPerceptual(settings) || !settings.checks.includes('pixels')) return null;
  const { original, candidate } = mapSides((side) => `${frames[side].width} × ${frames[side].height}`);
  return `the page size changed from ${original} to ${candidate} pixels at ${settings.dpi} dpi`;
}
