import { parseWords } from '../document/pdf/poppler/words.js';
import { NO_MASKS, type PixelMasks } from '../masks/geometry.js';
import type { Box } from '../model/box.js';
import type { AppliedMask, PagePair } from '../model/report.js';
import { mapSides, type Pair } from '../model/sides.js';
import type { Word } from '../model/words.js';
import { compareWords, SAME_TEXT, type TextComparison } from '../pairing/words.js';
import { pixelTask } from '../raster/offload.js';
import { normaliseWords } from '../text/normalise.js';
import type { Comparison } from './comparison.js';
import type { Material } from './gather.js';
import { lookDpi } from './sizes.js';

/** What the words of a pair of pages say, and what masks take out of them. */
export interface PageText {
  text: TextComparison;
  masks: PixelMasks;
  applied: AppliedMask[];
  /** Where `--ignore-text` hides pixels, so that they cannot prove that a changed word looks the same. */
  hidden: Box[];
}

export async function readText(pair: PagePair, materials: Pair<Material>, comparison: Comparison): Promise<PageText> {
  const { settings, workspace } = comparison;
  const listings = mapSides((side) => materials[side].words?.listing ?? null);
  comparison.sawText ||= Object.values(listings).some((listing) => listing?.includes('<word'));
  const readable = listings.original !== null && listings.candidate !== null;
  const changed = readable && listings.original !== listings.candidate;
  const needed = changed || (readable && settings.ignoreText.length > 0);
  const words = mapSides((side) => (needed ? wordsOf(listings[side] ?? '') : []));
  const masked = comparison.masks?.apply(pair, words);
  const text = changed ? compareWords(masked?.words ?? words, settings.tolerance) : SAME_TEXT;
  if (!masked) return { text, masks: NO_MASKS, applied: [], hidden: [] };

  const { original, candidate } = mapSides((side) => materials[side].look?.frame);
  const { slides, blanks } =
    original && candidate && masked.lines.length > 0
      ? await pixelTask(workspace, 'fitMasks', { original, candidate }, lookDpi(settings), masked.lines)
      : NO_MASKS;
  return { text, masks: { slides, blanks: [...masked.boxes, ...blanks] }, applied: masked.applied, hidden: blanks };
}

export function wordsOf(listing: string): Word[] {
  return normaliseWords(parseWords(listing));
}
