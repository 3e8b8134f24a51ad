import { bottomOf, boundsOf } from '../../model/box.js';
import { groupBy } from '../../model/groups.js';
import type { Word } from '../../model/words.js';
import { onOneLine, splitLines } from '../../text/lines.js';
import { hashText } from './hashes.js';

/** Running heads stand at least this many of their own heights from the body. */
const SET_APART = 0.6;
/** How many lines at the top, and at the bottom, may be running heads. */
const MARGIN_LINES = 3;
/** A running head is on at least this many pages of one document. */
const REPEATS = 2;
const ROMAN = /^(?=.)m*(c[md]|d?c{0,3})(x[cl]|l?x{0,3})(i[xv]|v?i{0,3})$/i;

/** What is kept of the words of a page: a few bytes for each. */
export interface PageDigest {
  hashes: Int32Array;
  /** 1 for a word that begins a line. */
  opensLine: Uint8Array;
  margins: MarginLine[];
}

/** A line that stands apart at the top or bottom of a page. */
interface MarginLine {
  /** Of its words. */
  indices: number[];
  /** Lines that share one of these on different pages are the same running head. */
  marks: number[];
}

export function digestPage(words: Word[], page: number): PageDigest {
  const indexOf = new Map(words.map((word, index) => [word, index]));
  const lines = splitLines(words.toSorted((a, b) => a.box.y - b.box.y));
  const margins = new Set([...marginLines(lines), ...marginLines(lines.toReversed())]);
  return {
    hashes: Int32Array.from(words, ({ text }) => hashText(text)),
    opensLine: Uint8Array.from(words, ({ box }, index) => Number(!onOneLine(words[index - 1]?.box ?? box, box))),
    margins: [...margins].map((line) => ({
      indices: line.map((word) => indexOf.get(word) as number),
      marks: marksOf(line, page),
    })),
  };
}

/** Learns the documents' running heads and page numbers. The result lists the indices of the other words of a page. */
export function bodyFinder(documents: PageDigest[][]): (digest: PageDigest) => number[] {
  const repeated = new Set(
    documents.flatMap((digests) => {
      const marks = digests.flatMap(({ margins }) => [...new Set(margins.flatMap((line) => line.marks))]);
      return [...groupBy(marks, (mark) => mark)].flatMap(([mark, pages]) => (pages.length >= REPEATS ? mark : []));
    }),
  );
  return ({ hashes, margins }) => {
    const heads = margins.filter(({ marks }) => marks.some((mark) => repeated.has(mark)));
    const skipped = new Set(heads.flatMap(({ indices }) => indices));
    return [...hashes.keys()].filter((index) => !skipped.has(index));
  };
}

/** The first few lines, up to the first gap. */
function marginLines(lines: Word[][]): Word[][] {
  const boxes = lines.slice(0, MARGIN_LINES + 1).map((line) => boundsOf(line.map(({ box }) => box)));
  const count = boxes.findIndex((box, index) => {
    const last = boxes[index - 1];
    return last && Math.max(box.y - bottomOf(last), last.y - bottomOf(box)) > SET_APART * last.height;
  });
  return lines.slice(0, Math.max(count, 0));
}

/** A running head keeps its height on the page, and either its words or a number that counts with the pages. */
function marksOf(line: Word[], page: number): number[] {
  const texts = line.toSorted((a, b) => a.box.x - b.box.x).map(({ text }) => text);
  const wording = texts.filter((text) => !ROMAN.test(text)).join(' ');
  const counting = [texts[0], texts.at(-1)].flatMap((text = '') => (/^\d+$/.test(text) ? Number(text) - page : []));
  const height = Math.round((line[0] as Word).box.y / 2);
  return [wording.replace(/\d+/g, '#'), ...counting].map((mark) => hashText(`${height} ${mark}`));
}
