import { type Evidence, listsOf, type PageData, type PageMasks, pairPages } from '../checks/evidence.js';
import { lookDpi } from '../checks/pixels/resolution.js';
import type { Comparison } from '../comparison.js';
import type { DisplayList } from '../document/display-list.js';
import { sizeOn } from '../document/document.js';
import { hasAllText, withGlyphs, wordsOfList } from '../document/list-words.js';
import type { MaskedPage, Masks } from '../masks/masks.js';
import { fitMasks } from '../masks/pixels/fit.js';
import { isUnknown, known } from '../model/answer.js';
import { type PagePair, pagesOf } from '../model/report.js';
import { awaitSides, both, mapSides, type Pair, SIDES } from '../model/sides.js';
import type { Word } from '../model/words.js';
import { compareWords, type TextComparison } from '../pairing/words.js';

/** What the objects of a run of pairs say, with their words. */
export async function readRun(run: PagePair[], comparison: Comparison): Promise<Pair<PageData>[]> {
  const { documents } = comparison;
  const read = (pair: PagePair): Promise<Pair<PageData>> =>
    awaitSides(async (side) => {
      const page = pair[`${side}_page`];
      return { size: sizeOn(side, pair, documents), facts: page ? await documents[side].inspect(page) : undefined };
    });
  return withWords(run, await Promise.all(run.map(read)), comparison);
}

/** Adds the words of a run of pairs: from their display lists if those know all the text, and else as Poppler reads it. */
async function withWords(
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
export function toEvidence(pair: PagePair, data: Pair<PageData>, comparison: Comparison): Evidence | undefined {
  const pages = pagesOf(pair);
  if (!pages) return undefined;
  const { words, text, masked } = pairWords(
    pair,
    both((side) => known(data[side].words)),
    comparison,
    listsOf(data),
  );
  const hidden = masked?.text?.areas ?? [];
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

/** Adds the drawings. They also tell where masked text lies whose glyphs no display list gives. */
export async function withDrawings(
  page: Evidence,
  data: Pair<PageData>,
  { workspace, settings }: Comparison,
): Promise<Evidence> {
  const frames = both((side) => known(data[side].look)?.frame);
  const { text, blanks, hidden } = page.masks;
  const unlisted = text?.excused.filter(({ glyphs }) => !glyphs) ?? [];
  if (!frames || !text || unlisted.length === 0) return { ...page, data };
  const areas = await fitMasks(workspace, frames, lookDpi(settings), unlisted, text.offset);
  return { ...page, data, masks: { ...page.masks, blanks: [...blanks, ...areas], hidden: [...hidden, ...areas] } };
}
