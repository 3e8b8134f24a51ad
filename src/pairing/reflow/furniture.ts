// Furniture is what a page has whatever text flows through it: running heads, page numbers, repeated table headers.

import { type Box, bottomOf, boundsOf } from '../../model/box.js';
import { groupBy } from '../../model/groups.js';
import { mapSides, otherSide, type Pair, SIDES } from '../../model/sides.js';
import type { Word } from '../../model/words.js';
import { isRow, onOneLine, splitLines } from '../../text/lines.js';
import type { PageText } from '../page-texts.js';

/** How many lines at the top, and at the bottom, may be furniture. */
const EDGE_LINES = 6;
/** From one line to the next, in their own heights. */
const SET_APART = 1.7;
const ROMAN = /^(?=.)m*(c[md]|d?c{0,3})(x[cl]|l?x{0,3})(i[xv]|v?i{0,3})$/i;
const WHOLE_NUMBER = /(?<![\d.,])\d+(?![.,]?\d)/g;

export interface Line {
  words: Word[];
  box: Box;
  wording: string;
}

export interface Sheet {
  page: number;
  words: Word[];
  /** From the top down. */
  lines: Line[];
  furniture: Map<Line, Kind>;
}

/** `fixed` keeps its height from page to page; `repeated` is a copy of a row on a neighbouring page. */
type Kind = 'fixed' | 'repeated';

export function findFurniture(texts: Pair<PageText[]>): Pair<Sheet[]> {
  const sheets = mapSides((side) =>
    texts[side].map(({ page, words }): Sheet => ({ page, words, lines: linesOf(words), furniture: new Map() })),
  );
  const fixed = new Set(
    SIDES.flatMap((side) => {
      const marks = sheets[side].flatMap((sheet) => [
        ...new Set(edgesOf(sheet).flatMap((edge) => edge.flatMap((_, at) => marksOf(edge, at, sheet.page)))),
      ]);
      return [...groupBy(marks, (mark) => mark)].flatMap(([mark, pages]) => (pages.length > 1 ? mark : []));
    }),
  );
  for (const side of SIDES) {
    for (const [index, sheet] of sheets[side].entries()) {
      const [top = [], bottom = []] = edgesOf(sheet);
      const [before, after] = [sheets[side][index - 1], sheets[side][index + 1]];
      sheet.furniture = new Map([
        ...furnitureAt(top, sheet, before, fixed),
        ...furnitureAt(bottom, sheet, after, fixed),
      ]);
    }
  }
  return sheets;
}

export function bodyOf({ words, furniture }: Sheet): Word[] {
  const skipped = new Set([...furniture.keys()].flatMap((line) => line.words));
  return words.filter((word) => !skipped.has(word));
}

/** The furniture of two pages: what is to be compared, and what one lacks only because its table has ended. */
export function sortFurniture(sheets: Pair<Sheet | undefined>): Pair<{ compared: Word[]; spare: Word[] }> {
  return mapSides((side) => {
    const other = sheets[otherSide(side)];
    const sorted = groupBy([...(sheets[side]?.furniture ?? [])], ([{ box, wording }, kind]) => {
      if (!other) return 'spare';
      const isLevel = (line: Line): boolean =>
        line.box.y < bottomOf(box) + box.height && box.y < bottomOf(line.box) + box.height;
      const others = [...other.furniture.keys()];
      if (others.some((line) => line.wording === wording || onOneLine(line.box, box))) return 'compared';
      return kind === 'repeated' || other.lines.some((line) => isLevel(line) && !other.furniture.has(line))
        ? 'spare'
        : 'compared';
    });
    const wordsOf = (key: 'compared' | 'spare'): Word[] => (sorted.get(key) ?? []).flatMap(([line]) => line.words);
    return { compared: wordsOf('compared'), spare: wordsOf('spare') };
  });
}

function linesOf(words: Word[]): Line[] {
  return splitLines(words.toSorted((a, b) => a.box.y - b.box.y)).map((line) => {
    const sorted = line.toSorted((a, b) => a.box.x - b.box.x);
    return {
      words: sorted,
      box: boundsOf(line.map(({ box }) => box)),
      wording: sorted.map(({ text }) => text).join(' '),
    };
  });
}

/** The lines from the top and from the bottom, each from the edge inwards. */
function edgesOf({ lines }: Sheet): Line[][] {
  return [lines.slice(0, EDGE_LINES), lines.slice(-EDGE_LINES).reverse()];
}

/** `neighbour` is the page that the edge faces, and `fixed` has the marks that come back. */
function furnitureAt(edge: Line[], sheet: Sheet, neighbour: Sheet | undefined, fixed: Set<string>): [Line, Kind][] {
  const found: [Line, Kind][] = [];
  for (const [at, line] of edge.entries()) {
    const isFixed = marksOf(edge, at, sheet.page).some((mark) => fixed.has(mark));
    if (!hasOnce(sheet, line) || !(isFixed || (isRow(line.words) && hasOnce(neighbour, line)))) break;
    // What follows a table's header is the table.
    const header = found.findLast(([row]) => isRow(row.words) && hasOnce(neighbour, row))?.[0];
    if (header && !isRow(line.words) && line.box.x > header.box.x + line.box.height) break;
    found.push([line, isFixed ? 'fixed' : 'repeated']);
  }
  // Pages that are alike far into their text come from one template.
  const last = found.findLastIndex(([{ box, words }], at) => {
    const next = edge[at + 1]?.box;
    return at === 0 || isRow(words) || (next && Math.abs(next.y - box.y) > SET_APART * box.height);
  });
  return found.slice(0, last + 1);
}

function hasOnce(sheet: Sheet | undefined, { wording }: Line): boolean {
  return sheet?.lines.filter((line) => line.wording === wording).length === 1;
}

/** A running head keeps its height on the page, and either its words or a number that counts with the pages. */
function marksOf(edge: Line[], at: number, page: number): string[] {
  const { box, words, wording } = edge[at] as Line;
  const step = (from: number): number => Math.abs((edge[from + 1]?.box.y ?? Infinity) - (edge[from]?.box.y ?? 0));
  const isApart = at < 2 && !(step(at) < 1.3 * Math.min(step(at + 1), 2 * box.height));
  const pattern = wording.replace(WHOLE_NUMBER, '#');
  const counts = (text = ''): number[] => (text.match(WHOLE_NUMBER) ?? []).map((number) => Number(number) - page);
  const ends = [words[0]?.text, words.at(-1)?.text].filter((text) => isApart && /^\d+$/.test(text ?? ''));
  const marks = [
    isApart ? words.flatMap(({ text }) => (ROMAN.test(text) ? [] : text)).join(' ') : wording,
    ...counts(wording).map((count, index) => `${pattern} ${index} ${count}`),
    ...ends.flatMap(counts),
  ];
  return marks.map((mark) => `${Math.round(box.y / 2)} ${mark}`);
}
