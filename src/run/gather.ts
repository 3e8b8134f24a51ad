import { type Evidence, listsOf, type PageData, type PageMasks, pairPages } from '../checks/evidence.js';
import { lookDpi } from '../checks/pixels/resolution.js';
import type { Comparison } from '../comparison.js';
import type { DisplayList } from '../document/display-list.js';
import { type Document, sizeOn } from '../document/document.js';
import { roughBounds } from '../document/item-bounds.js';
import { hasAllText, withGlyphs, wordsOfList } from '../document/list-words.js';
import { openItems } from '../document/shared-ends.js';
import type { MaskedPage, Masks } from '../masks/masks.js';
import { fitMasks } from '../masks/pixels/fit.js';
import { isUnknown, known } from '../model/answer.js';
import { boundsOf, boxOf, grow, type Size } from '../model/box.js';
import type { Rows } from '../model/frames.js';
import { type PagePair, pagesOf } from '../model/report.js';
import { sameData } from '../model/same-data.js';
import type { Settings } from '../model/settings.js';
import { awaitSides, both, mapSides, type Pair, SIDES } from '../model/sides.js';
import type { Word } from '../model/words.js';
import { compareWords, type TextComparison } from '../pairing/words.js';

/** In points: how far from what differs the words are read, for what findings say of their surroundings. */
const NEAR = 60;
/** Poppler reads the words of about so many pages in the time that it takes to start. */
const PAGES_PER_START = 6;

/** What the objects of a run of pairs say, with the words that Poppler reads where the lists do not know all the text. */
export async function readRun(run: PagePair[], { documents, settings }: Comparison): Promise<Pair<PageData>[]> {
  const pages = await inspect(run, documents);
  const first = run[0] && pagesOf(run[0]);
  if (!first || !(settings.checks.includes('text') || settings.ignoreText.length > 0)) return pages;
  const unlisted = [...pages.keys()].filter((index) => !listsAllOpenText(pages[index] as Pair<PageData>));
  for (const { from, to } of stretchesOf(unlisted)) {
    const words = await awaitSides((side) => documents[side].words(first[side] + from, to - from + 1));
    for (const index of unlisted.filter((each) => each >= from && each <= to))
      for (const side of SIDES) (pages[index] as Pair<PageData>)[side].words = words[side][index - from];
  }
  return pages;
}

function stretchesOf(indices: number[]): { from: number; to: number }[] {
  const stretches: { from: number; to: number }[] = [];
  for (const index of indices) {
    const last = stretches.at(-1);
    if (last && index - last.to <= PAGES_PER_START) last.to = index;
    else stretches.push({ from: index, to: index });
  }
  return stretches;
}

async function inspect(run: PagePair[], documents: Pair<Document>): Promise<Pair<PageData>[]> {
  const sizesOf = (pair: PagePair): Pair<Size | null> => mapSides((side) => sizeOn(side, pair, documents));
  const ofOneSize = run.filter((pair) => pagesOf(pair) && sameData(sizesOf(pair).original, sizesOf(pair).candidate));
  const together = await documents.original.inspectWith?.(
    documents.candidate,
    ofOneSize.flatMap((pair) => pagesOf(pair) ?? []),
  );
  const read = (pair: PagePair): Promise<Pair<PageData>> =>
    awaitSides(async (side) => {
      const page = pair[`${side}_page`];
      const facts =
        together?.[ofOneSize.indexOf(pair)]?.[side] ?? (page ? await documents[side].inspect(page) : undefined);
      return { size: sizesOf(pair)[side], facts };
    });
  return Promise.all(run.map(read));
}

/** Text that both sides share cannot have changed, so it does not matter whether its characters are known. */
function listsAllOpenText(data: Pair<PageData>): boolean {
  const lists = listsOf(data);
  if (!lists) return false;
  const open = openItems(lists);
  return SIDES.every((side) => hasAllText({ ...lists[side], items: open[side] }));
}

/** Gives each side its words, tied to its glyphs. */
export function withWords(data: Pair<PageData>): Pair<PageData> {
  const lists = listsOf(data);
  return mapSides((side) => {
    const { size, words } = data[side];
    if (!lists || !size || isUnknown(words)) return data[side];
    return { ...data[side], words: words ? withGlyphs(words, lists[side]) : wordsOfList(lists[side], size) };
  });
}

/** Gives each side only the words near what the lists do not share. Undefined if that would spare little. */
export function withNearWords(data: Pair<PageData>): Pair<PageData> | undefined {
  const [lists, size] = [listsOf(data), data.original.size];
  const rows = data.original.words ? undefined : nearRows(data);
  if (!lists || !size || !rows) return undefined;
  return mapSides((side) => ({ ...data[side], words: wordsOfList(lists[side], size, 'drawn', rows) }));
}

/** The rows near what the lists do not share, unless they are most of the page. */
export function nearRows(data: Pair<PageData>): Rows | undefined {
  const [lists, size] = [listsOf(data), data.original.size];
  if (!lists || !size || !sameData(size, data.candidate.size)) return undefined;
  const open = openItems(lists);
  const boxes = SIDES.flatMap((side) => open[side].map((item) => roughBounds(item, boxOf(size))));
  const { y, height } = boxes.length > 0 ? grow(boundsOf(boxes), NEAR) : { y: 0, height: 0 };
  return height > size.height / 2 ? undefined : { y, height };
}

/** Pairs the words of two pages that the masks leave. */
export function pairWords(
  pair: PagePair,
  listed: Pair<Word[]> | undefined,
  { masks }: Comparison,
  lists?: Pair<DisplayList>,
): { words: Pair<Word[]>; text: TextComparison; masked?: MaskedPage } {
  const all = listed ?? mapSides(() => []);
  const masked = masks?.apply(pair, all, lists);
  const words = masked?.words ?? all;
  return { words, text: compareWords(words), masked };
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
  return { pages, data, words, text, masks };
}

/** Pairs the lists, once the words are settled. */
export function withPairing(page: Evidence, settings: Settings): Evidence {
  return page.pairing || !settings.checks.includes('pixels') ? page : { ...page, pairing: pairPages(page, settings) };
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
