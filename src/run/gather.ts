import type { Evidence, PageData } from '../checks/evidence.js';
import { lookDpi, sizeRefusal } from '../checks/pixels/resolution.js';
import type { Comparison } from '../comparison.js';
import type { Document, Drawing, DrawOptions, PageWords } from '../document/document.js';
import { NO_MASKS } from '../masks/geometry.js';
import type { MaskedPage } from '../masks/masks.js';
import { fitMasks } from '../masks/pixels/fit.js';
import { type Answer, known } from '../model/answer.js';
import { type PagePair, pagesOf } from '../model/report.js';
import type { Settings } from '../model/settings.js';
import { both, mapSides, type Pair } from '../model/sides.js';
import { compareWords, SAME_TEXT, type TextComparison } from '../pairing/words.js';

/** Asks a document for all that the checks need of `count` pages from `first`. */
export async function gather(
  document: Document,
  first: number,
  count: number,
  settings: Settings,
): Promise<PageData[]> {
  const { checks, keepRendered, dpi } = settings;
  const sizes = document.pages.slice(first - 1, first - 1 + count);
  // A page that is refused stands alone in its run.
  const unknown = sizes[0] && sizeRefusal(sizes[0], settings);
  const draw = (options: DrawOptions): Promise<Answer<Drawing>[]> =>
    unknown ? Promise.resolve([{ unknown }]) : document.draw(first, count, options);
  const format = keepRendered === undefined ? settings.frames : 'png';
  const [drawings, looks, words, facts] = await Promise.all([
    checks.includes('pixels') || keepRendered !== undefined ? draw({ dpi, format }) : undefined,
    lookDpi(settings) === dpi ? undefined : draw({ dpi: lookDpi(settings), format: settings.frames }),
    checks.includes('text') || settings.ignoreText.length > 0 ? document.words(first, count) : undefined,
    Promise.all(sizes.map((_, index) => document.inspect(first + index))),
  ]);
  return sizes.map((size, index) => ({
    size,
    drawing: drawings?.[index],
    look: (looks ?? drawings)?.[index],
    words: words?.[index],
    facts: facts[index],
  }));
}

/** Pairs the words of two pages that the masks leave. */
export function pairWords(
  pair: PagePair,
  listed: Pair<PageWords> | undefined,
  { masks, settings }: Comparison,
): { text: TextComparison; masked?: MaskedPage } {
  const changed = listed && listed.original.key !== listed.candidate.key;
  const words = mapSides((side) => (listed && (changed || settings.ignoreText.length > 0) ? listed[side].list() : []));
  const masked = masks?.apply(pair, words);
  return { text: changed ? compareWords(masked?.words ?? words, settings.tolerance) : SAME_TEXT, masked };
}

/** Undefined unless both sides have a page. */
export async function toEvidence(
  pair: PagePair,
  data: Pair<PageData>,
  comparison: Comparison,
): Promise<Evidence | undefined> {
  const pages = pagesOf(pair);
  if (!pages) return undefined;
  const { text, masked } = pairWords(
    pair,
    both((side) => known(data[side].words)),
    comparison,
  );
  const frames = both((side) => known(data[side].look)?.frame);
  const { slides, blanks } =
    frames && masked?.lines.length
      ? await fitMasks(comparison.workspace, frames, lookDpi(comparison.settings), masked.lines)
      : NO_MASKS;
  const masks = {
    slides,
    blanks: [...(masked?.boxes ?? []), ...blanks],
    applied: masked?.applied ?? [],
    hidden: blanks,
  };
  return { pages, data, text, masks };
}
