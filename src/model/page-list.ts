import { CompareError } from './errors.js';
import { plural, quote } from './printable.js';
import type { PagePair } from './report.js';
import { mapSides, type Pair } from './sides.js';

/** Pages from 1, both ends included. Infinity stands for a document's last page, as in `10-` and `last`. */
export interface PageRange {
  first: number;
  last: number;
}

/** Beyond the last page of any document that is opened. */
const BEYOND_ALL = 2 ** 17;

/** Reads a list such as `1-3,7,10-` or `1,last`. `label` is the option that it came from. */
export function parsePageList(list: string, label = '--pages'): PageRange[] {
  const toPage = (text: string): number => (text === 'last' ? Infinity : Number(text));
  return list.split(',').map((part) => {
    const [, from, dash, to] = /^(last|\d*)\s*(-?)\s*(last|\d*)$/.exec(part.trim()) ?? [];
    const first = toPage(from || '1');
    const last = dash ? toPage(to || 'last') : first;
    const wellFormed = dash ? from || to : from && !to;
    if (wellFormed && first >= 1 && last >= first) return { first, last };
    const examples = '1-3,7,10- or 1,last';
    throw new CompareError('bad-option', `${label} must list pages from 1, such as ${examples}, not ${quote(list)}.`);
  });
}

/** Gives a lone `last` its number in a document of `count` pages. */
export function withLast(ranges: readonly PageRange[], count: number): PageRange[] {
  return ranges.map((range) => (range.first === Infinity ? { first: count, last: count } : range));
}

/** Whether the list has `page`, or any page from there to `through`. */
export function includesPage(ranges: readonly PageRange[], page: number, through: number = page): boolean {
  return ranges.some(({ first, last }) => through >= first && page <= last);
}

export interface PageLists {
  pages?: string;
  candidatePages?: string;
}

/** The pages that `--pages` and `--candidate-pages` choose, paired in turn. They come in the original's order. */
export function pairListed({ pages = '1-', candidatePages }: PageLists, counts: Pair<number>): PagePair[] {
  const listed =
    candidatePages === undefined
      ? listAlike(parsePageList(pages), counts)
      : mapSides((side) => numbersOf(parsePageList(side === 'original' ? pages : candidatePages), counts[side]));
  const length = Math.max(listed.original.length, listed.candidate.length);
  const pairs = Array.from({ length }, (_, index): PagePair[] => {
    const { original, candidate } = mapSides((side) => {
      const page = listed[side][index];
      return page !== undefined && page <= counts[side] ? page : null;
    });
    if (original === null && candidate === null) return [];
    if (original === null) return [{ original_page: null, candidate_page: candidate, pairing: 'inserted' }];
    return [{ original_page: original, candidate_page: candidate, pairing: candidate ? 'paired' : 'removed' }];
  });
  return pairs.flat().sort((a, b) => (a.original_page ?? BEYOND_ALL) - (b.original_page ?? BEYOND_ALL));
}

/** Lists that name their pages by number must be equally long. How long an open one is depends on the file. */
export function checkListsMatch(pages: string, candidatePages: string, labels: Pair<string>): void {
  const lists = { original: parsePageList(pages), candidate: parsePageList(candidatePages) };
  if (Object.values(lists).some((ranges) => ranges.some(({ first, last }) => first < last && last === Infinity)))
    return;
  const lengths = mapSides((side) => numbersOf(lists[side], BEYOND_ALL).length);
  if (lengths.original === lengths.candidate) return;
  const cause = `${labels.original} lists ${plural(lengths.original, 'page')} and ${labels.candidate} ${lengths.candidate}`;
  throw new CompareError('bad-option', `${cause}; list as many in each, and each page once.`);
}

/** One list for both sides: a number is the same page in each, and `last` is each one's own. */
function listAlike(ranges: PageRange[], counts: Pair<number>): Pair<number[]> {
  const numbered = ranges.filter(({ first }) => first !== Infinity);
  const pages = numbersOf(numbered, Math.max(counts.original, counts.candidate)).sort((a, b) => a - b);
  if (numbered.length === ranges.length) return mapSides(() => pages);
  // A page has one partner, so a last page that is listed by its number too keeps that one.
  const lasts = [...new Set(Object.values(counts))];
  const isTaken = lasts.some((page) => pages.includes(page));
  return mapSides((side) => (isTaken ? [...new Set([...pages, ...lasts])] : [...pages, counts[side]]));
}

function numbersOf(ranges: PageRange[], count: number): number[] {
  const numbers = new Set<number>();
  for (const { first, last } of withLast(ranges, count)) {
    const end = Math.min(last === Infinity ? count : last, BEYOND_ALL);
    for (let page = first; page <= end; page++) numbers.add(page);
  }
  return [...numbers];
}
