import type { PdfFile } from '../../model/input.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import { sameLists } from '../same-lists.js';
import { pageMatcher } from './fingerprint/pages.js';
import { type ListedPage, ListReader } from './list/pages.js';
import { type ParsedPdf, readDocument } from './objects/file.js';
import { type PagedPdf, type PdfPage, readPages } from './objects/pages.js';

/** Pages whose lists differed are inspected next. So many are kept for that. */
const KEPT_PAGES = 128;
const AMBIGUOUS = 'Poppler may read an object otherwise';

/** A file whose pages can be listed. */
export interface ListedPdf extends PagedPdf {
  lists: ListReader;
  kept: Map<PdfPage, ListedPage>;
}

export function openListed(file: Pick<PdfFile, 'path' | 'password'>): ListedPdf {
  return toListed(readDocument(file));
}

export function toListed(document: ParsedPdf): ListedPdf {
  return { document, tree: readPages(document), lists: new ListReader(document), kept: new Map() };
}

export function takePage({ kept, lists }: ListedPdf, page: PdfPage, read?: ListedPage): ListedPage {
  const listed = read ?? kept.get(page) ?? lists.read(page);
  kept.delete(page);
  if (lists.metAmbiguity && !listed.list.gaps.includes(AMBIGUOUS)) listed.list.gaps.push(AMBIGUOUS);
  return listed;
}

/** Makes the test of whether two pages, by their numbers, have equal objects or equal lists. */
export function samePageTest(files: Pair<ListedPdf>): (pages: Pair<number>) => boolean {
  return pageMatcher(files, (pages, contents) => {
    const isUnread = contents && SIDES.every((side) => !files[side].kept.has(pages[side]));
    const read = isUnread ? files.original.lists.readWithVariant(pages.original, contents) : undefined;
    const listed = mapSides((side) => takePage(files[side], pages[side], read?.[side]));
    const isSound = SIDES.every((side) => listed[side].damage.length === 0);
    if (isSound && sameLists(mapSides((side) => listed[side].list))) return true;
    for (const side of SIDES) if (files[side].kept.size < KEPT_PAGES) files[side].kept.set(pages[side], listed[side]);
    return false;
  });
}
