import { type Box, boundsOf, centreOf, rightOf, roundBox } from '../model/box.js';
import type { WordPlace } from '../model/report.js';
import type { Word } from '../model/words.js';
import { isRightToLeft } from './normalise.js';

export function onOneLine(a: Box, b: Box): boolean {
  return Math.abs(centreOf(a).y - centreOf(b).y) <= Math.max(a.height, b.height) / 2;
}

/** Splits words, kept in their order, wherever the line changes. */
export function splitLines(words: Word[]): Word[][] {
  const lines: Word[][] = [];
  for (const word of words) {
    const line = lines.at(-1);
    if (line?.[0] && line[0].page === word.page && onOneLine(line[0].box, word.box)) line.push(word);
    else lines.push([word]);
  }
  return lines;
}

/** Whether a line has gaps that no word space explains, as the row of a table has. */
export function isRow(line: Word[]): boolean {
  return line.some(({ box }, index) => box.x - rightOf(line[index - 1]?.box ?? box) > 1.5 * box.height);
}

/** Lines as one reads them. A right-to-left line is mostly listed from the left. */
export function readLines(words: Word[]): Word[][] {
  return splitLines(words).map((line) =>
    line.some((word) => isRightToLeft(word.text)) ? line.toSorted((a, b) => b.box.x - a.box.x) : line,
  );
}

/** Words as one reads them out. A word that two lines share keeps its hyphen, which may be its own. */
export function readOut(words: Word[]): string {
  const lines = readLines(words).map((line) => line.map(({ text }) => text).join(' '));
  return lines.map((line, row) => (row === 0 || isBroken(lines[row - 1] as string, line) ? line : ` ${line}`)).join('');
}

/** Whether the end of a line and the start of the next can be one word. */
export function isBroken(end: string, start: string): boolean {
  if (!end.endsWith('-')) return false;
  return (/\p{L}-$/u.test(end) && /^\p{Ll}/u.test(start)) || (/\p{Lu}{2}-$/u.test(end) && /^\p{Lu}{2}/u.test(start));
}

/** A box for each line. `page` is that of words which do not know theirs. */
export function placesOf(words: Word[], page = 1): WordPlace[] {
  return splitLines(words).map((line) => ({
    page: line[0]?.page ?? page,
    box: roundBox(boundsOf(line.map(({ box }) => box))),
  }));
}
