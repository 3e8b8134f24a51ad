import { NO_MASKS, type PixelMasks } from '../model/masks.js';
import type { AppliedMask, PagePair } from '../model/report.js';
import { mapSides, type Pair } from '../model/sides.js';
import { parseWords, type WordListing } from '../poppler/words.js';
import { compareWords, SAME_TEXT, type TextComparison } from '../text/changes.js';
import { normaliseWords } from '../text/normalise.js';
import type { Comparison } from './comparison.js';

/** What the words of a pair of pages say, and what masks take out of them. */
export interface PageText {
  text: TextComparison;
  masks: PixelMasks;
  applied: AppliedMask[];
}

export function readText(_pair: PagePair, listings: Pair<WordListing | undefined>, comparison: Comparison): PageText {
  const { original, candidate } = mapSides((side) => listings[side]?.listing ?? null);
  comparison.sawText ||= [original, candidate].some((listing) => listing?.includes('<word'));
  if (original === null || candidate === null || original === candidate)
    return { text: SAME_TEXT, masks: NO_MASKS, applied: [] };
  const words = { original: normaliseWords(parseWords(original)), candidate: normaliseWords(parseWords(candidate)) };
  return { text: compareWords(words, comparison.settings.tolerance), masks: NO_MASKS, applied: [] };
}
