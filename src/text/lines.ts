import { type Box, centreOf } from '../model/box.js';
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
    if (line?.[0] && onOneLine(line[0].box, word.box)) line.push(word);
    else lines.push([word]);
  }
  return lines;
}

/** Words as one reads them out. Poppler lists a right-to-left line from the left. */
export function readOut(words: Word[]): string {
  return splitLines(words)
    .flatMap((line) =>
      line.some((word) => isRightToLeft(word.text)) ? line.toSorted((a, b) => b.box.x - a.box.x) : line,
    )
    .map((word) => word.text)
    .join(' ');
}
