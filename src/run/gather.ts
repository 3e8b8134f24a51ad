import { type Evidence, listsOf, type PageData, type PageMasks, pairPages } from '../checks/evidence.js';
import { lookDpi, sizeRefusal } from '../checks/pixels/resolution.js';
import type { Comparison } from '../comparison.js';
import type { DisplayList } from '../document/display-list.js';
import type { Document, Drawing, DrawOptions } from '../document/document.js';
import { hasAllText, withGlyphs, wordsOfList } from '../document/list-words.js';
import type { MaskedPage, Masks } from '../masks/masks.js';
import { fitMasks } from '../masks/pixels/fit.js';
import { type Answer, isUnknown, known } from '../model/answer.js';
import type { Box } from '../model/box.js';
import { type PagePair, pagesOf } from '../model/report.js';
import type { Settings } from '../model/settings.js';
import { awaitSides, both, mapSides, type Pair, SIDES } from '../model/sides.js';
import type { Word } from '../model/words.js';
import { compareWords, type TextComparison } from '../pairing/words.js';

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
  const [drawings, looks, facts] = await Promise.all([
    checks.includes('pixels') || keepRendered !== undefined ? draw({ dpi, format }) : undefined,
    lookDpi(settings) === dpi ? undefined : draw({ dpi: lookDpi(settings), format: settings.frames }),

    Promise.all(sizes.map((_, index) => document.inspect(first + index))),
  ]);
  return sizes.map((size, index) => ({
    size,
    drawing: drawings?.[index],
    look: (looks ?? drawings)?.[index],

    facts: facts[index],
  }));
}

/** Adds the words of a run of pairs: from their display lists if those know all the text, and else as Poppler reads it. */
export async function withWords(
  run: PagePair[],
  gathered: Pair<PageData>[],
  { documents, settings }: Comparison,
): Promise<Pair<PageData>[]> {
  const first = pagesOf(run[0] as PagePair);
  const isAsked = settings.checks.includes('text') || settings.ignoreText.length > 0;
  const lists = gathered.map(listsOf);
  const isListed = lists.map((each) => each !== undefined && SIDES.every((side) => hasAllText(each[side])));
  if (!first || !(isAsked || settings.checks.includes('pixels'))) return gathered;
  const read =
    isAsked && isListed.includes(false)
      ? await awaitSides((side) => documents[side].words(first[side], run.length))
      : undefined;
  return gathered.map((data, index) =>
    mapSides((side) => {
      const [list, size, extracted] = [lists[index]?.[side], data[side].size, read?.[side][index]];
      if (!list || !size) return { ...data[side], words: extracted };
      if (isListed[index] || !extracted) return { ...data[side], words: wordsOfList(list, size) };
      return { ...data[side], words: isUnknown(extracted) ? extracted : withGlyphs(extracted, list) };
    }),
  );
}

/** Pairs the words of two pages that the masks leave. */
export function pairWords(
  pair: PagePair,
  listed: Pair<Word[]> | undefined,
  { masks, settings }: Comparison,
  lists?: Pair<DisplayList>,
): { words: Pair<Word[]>; text: TextComparison; masked?: MaskedPage } {
  const all = listed ?? mapSides(() => []);
  const masked = masks?.apply(pair, all, lists);
  const words = masked?.words ?? all;
  return { words, text: compareWords(words, settings.tolerance), masked };
}

/** Undefined unless both sides have a page. */
export async function toEvidence(
  pair: PagePair,
  data: Pair<PageData>,
  comparison: Comparison,
): Promise<Evidence | undefined> {
  const pages = pagesOf(pair);
  if (!pages) return undefined;
  const { words, text, masked } = pairWords(
    pair,
    both((side) => known(data[side].words)),
    comparison,
    listsOf(data),
  );
  const hidden = [...(masked?.text?.areas ?? []), ...(await unlistedAreas(masked, data, comparison))];
  const { boxes = [], applied = [] } = masked ?? {};
  const masks: PageMasks = {
    boxes,
    applied,
    text: masked?.text,
    blanks: [...boxes, ...hidden],
    hidden,
    apply: comparison.masks && ((others) => (comparison.masks as Masks).apply(pair, others, listsOf(data))),
    readAlike: comparison.masks?.readAlike.bind(comparison.masks),
  };
  const pairing = comparison.settings.checks.includes('pixels')
    ? pairPages({ data, text, masks }, comparison.settings)
    : undefined;
  return { pages, data, words, text, masks, pairing };
}

/** Where masked text lies whose glyphs no display list gives. */
async function unlistedAreas(
  masked: MaskedPage | undefined,
  data: Pair<PageData>,
  { workspace, settings }: Comparison,
): Promise<Box[]> {
  const frames = both((side) => known(data[side].look)?.frame);
  const unlisted = masked?.text?.excused.filter(({ glyphs }) => !glyphs) ?? [];
  if (!frames || !masked?.text || unlisted.length === 0) return [];
  return fitMasks(workspace, frames, lookDpi(settings), unlisted, masked.text.offset);
}
