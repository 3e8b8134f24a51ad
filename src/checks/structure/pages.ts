import type { Snapshot } from '../../document/snapshot/format.js';
import { type Item, item, lineOf } from '../../document/snapshot/item.js';
import { includesPage, type PageRange } from '../../model/page-list.js';
import { mapSides, type Pair } from '../../model/sides.js';
import { groupKeyed, link, type Pairable, pairInPlace, uniquePairs } from './align.js';

/** From a page's number on one side to a number that is the same on both. */
export type Renumber = (page: number) => number;

interface Page extends Pairable<Page> {
  number: number;
  /** The lines of all that lies on it. */
  lines: string[];
}

/** The pages that an item names itself: `page=3`, `page=3-4`, or the line `page 3`. */
export function pageSpanOf({ type, value, attributes }: Item): PageRange | undefined {
  const named = type === 'page' ? value : attributes.get('page');
  if (named === undefined) return undefined;
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(named) ?? [];
  return first === undefined ? undefined : { first: Number(first), last: Number(last) };
}

/** Drops what lies only on other pages. With `keepCount`, those pages stay as bare lines. */
export function onPages(items: Item[], ranges: PageRange[], keepCount: boolean): Item[] {
  return items.flatMap((entry) => {
    const pages = pageSpanOf(entry);
    const children = onPages(entry.children, ranges, keepCount);
    const chosen = pages
      ? includesPage(ranges, pages.first, pages.last) || children.some(hasPage)
      : children.length > 0 || entry.children.length === 0;
    if (chosen) return [{ ...entry, children }];
    return keepCount && entry.type === 'page' ? [item(entry.type, entry.value)] : [];
  });
}

/**
 * Pairs the pages by what lies on them, so that an inserted page does not change the page of all that follows it.
 * The original's pages get the candidate's numbers; one that is gone gets a negative number.
 */
export function alignPages(snapshots: Pair<Snapshot>): Pair<Renumber> {
  const pages = mapSides((side) => listPages(snapshots[side]));
  const lines = mapSides((side) => pages[side].flatMap((page) => page.lines.map((line) => ({ line, page }))));
  const votes = groupKeyed(
    uniquePairs(lines, ({ line }) => line),
    ([original, candidate]) => `${original.page.number} ${candidate.page.number}`,
  );
  const strongestFirst = [...votes.values()].sort((a, b) => b.length - a.length);
  for (const [original, candidate] of strongestFirst.flatMap((alike) => alike.slice(0, 1))) {
    if (!original.page.partner && !candidate.page.partner) link(original.page, candidate.page);
  }
  pairInPlace(pages, (page) => page.lines.join('\n'), link);
  pairInPlace(pages, () => 'any', link);
  const numbers = new Map(pages.original.map(({ number, partner }) => [number, partner?.number ?? -number]));
  return { original: (page) => numbers.get(page) ?? page, candidate: (page) => page };
}

function listPages({ kind, sections }: Snapshot): Page[] {
  if (kind === 'docx') return [];
  const pages = new Map<number, Page>();
  const visit = (entry: Item, above: number | undefined): void => {
    const number = pageSpanOf(entry)?.first ?? above;
    for (const child of entry.children) visit(child, number);
    if (number === undefined) return;
    const page = pages.get(number) ?? { number, lines: [], partner: undefined };
    pages.set(number, page);
    const attributes = new Map([...entry.attributes].filter(([key]) => key !== 'page' && key !== 'to-page'));
    page.lines.push(lineOf({ type: entry.type, value: entry.type === 'page' ? undefined : entry.value, attributes }));
  };
  for (const items of sections.values()) for (const entry of items) visit(entry, undefined);
  return [...pages.values()].sort((a, b) => a.number - b.number);
}

function hasPage(entry: Item): boolean {
  return pageSpanOf(entry) !== undefined || entry.children.some(hasPage);
}
