import { PERFECT_SCORES } from '../checks/pixels/scores.js';
import { roundPoints, type Size } from '../model/box.js';
import type { PagePair, PageResult } from '../model/report.js';
import { mapSides, type Pair, type Side } from '../model/sides.js';
import type { Comparison } from './comparison.js';

export function pageOn(side: Side, pair: PagePair): number | null {
  return side === 'original' ? pair.original_page : pair.candidate_page;
}

/** Null unless both sides have a page. */
export function pagesOf({ original_page: original, candidate_page: candidate }: PagePair): Pair<number> | null {
  return original === null || candidate === null ? null : { original, candidate };
}

export function sizeOn(side: Side, pair: PagePair, { documents }: Comparison): Size | null {
  return documents[side].pages[(pageOn(side, pair) ?? 0) - 1] ?? null;
}

/** A result with nothing measured yet. A page that is new, gone or out of order has failed already. */
export function startResult(pair: PagePair, comparison: Comparison): PageResult {
  const misplaced = pair.pairing === 'moved' || pagesOf(pair) === null;
  return {
    page: pair.original_page ?? pair.candidate_page ?? 0,
    identical: false,
    shift_x: 0,
    shift_y: 0,
    ssim: null,
    ssim_blur: null,
    local_p01: null,
    local_min: null,
    local_bad_fraction: null,
    verdict: misplaced ? 'FAIL' : 'PASS',
    level: misplaced ? 'pages' : null,
    reason: null,
    original_page: pair.original_page,
    candidate_page: pair.candidate_page,
    pairing: pair.pairing,
    size: mapSides((side) => roundSize(sizeOn(side, pair, comparison))),
    regions: [],
    text_changes: [],
    masks: [],
    notes: [],
    images: null,
  };
}

/** The result of two pages that have the same source. */
export function identicalResult(pair: PagePair, comparison: Comparison): PageResult {
  return { ...startResult(pair, comparison), identical: true, ...PERFECT_SCORES };
}

function roundSize(size: Size | null): Size | null {
  return size && { width: roundPoints(size.width), height: roundPoints(size.height) };
}
