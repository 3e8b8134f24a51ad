import { type Box, boundsOf, rightOf } from '../model/box.js';
import type { Word } from '../model/words.js';
import { isBroken, isRow, readLines } from './lines.js';

/** Stands for a hyphen at the end of a line, which may or may not be part of the word. */
const SOFT = '\u00ad';

/** What a token can begin. Where an edit can be placed in several ways, it goes where the highest begin. */
export const OPENS = { line: 1, sentence: 2, paragraph: 4 };

/** A word as it is read: whole, though lines may break it. */
export interface Token {
  words: Word[];
  text: string;
  /** A sum of `OPENS`. */
  opens: number;
}

export function toTokens(words: Word[]): Token[] {
  const lines = readLines(words);
  const boxes = lines.map((line) => boundsOf(line.map(({ box }) => box)));
  const tokens: Token[] = [];
  for (const [row, line] of lines.entries()) {
    for (const [index, word] of line.entries()) {
      const last = tokens.at(-1);
      if (last && index === 0 && isBroken(last.text, word.text)) {
        last.words.push(word);
        last.text = last.text.slice(0, -1) + SOFT + word.text;
        continue;
      }
      const sentence = /[.!?:]["'”’)]?$/.test(last?.text ?? '.') ? OPENS.sentence : 0;
      const breaks = index > 0 ? 0 : OPENS.line + (opensParagraph(lines, boxes, row) ? OPENS.paragraph : 0);
      tokens.push({ words: [word], text: word.text, opens: sentence + breaks });
    }
  }
  return tokens;
}

/** Equal for all tokens that may be the same word. */
export function keyOf({ text }: Token): string {
  return text.length > 2 ? text.replace(/(?<=\p{L})[-\u00ad](?=\p{L})/gu, '') : text;
}

/** Spacing alone is no change, and nor is a hyphen that only breaks a word which the other side has whole. */
export function readAlike(first: Token[], second: Token[]): boolean {
  const [a = '', b = ''] = [first, second].map((tokens) => tokens.map(({ text }) => text).join(' '));
  const isHyphen = (letter?: string): boolean => letter === '-' || letter === SOFT;
  for (let [i, j] = [0, 0]; i < a.length || j < b.length; ) {
    if (a[i] === b[j] || (isHyphen(a[i]) && isHyphen(b[j]))) [i, j] = [i + 1, j + 1];
    else if (a[i] === SOFT ? b[j] !== ' ' : a[i] === ' ' && b[j] !== SOFT) i++;
    else if (b[j] === SOFT ? a[i] !== ' ' : b[j] === ' ' && a[i] !== SOFT) j++;
    else return a.replaceAll(' ', '').normalize('NFC') === b.replaceAll(' ', '').normalize('NFC');
  }
  return true;
}

export function wordsIn(tokens: Token[]): Word[] {
  return tokens.flatMap(({ words }) => words);
}

/** The line before it ended early, is a row of a table, has another size, or stands further off than lines do. */
function opensParagraph(lines: Word[][], boxes: Box[], row: number): boolean {
  const [before, word, last, own] = [lines[row - 1], lines[row]?.[0], boxes[row - 1], boxes[row]];
  if (!before || !word || !last || !own) return true;
  const em = word.box.height;
  const column = boxes.slice(Math.max(row - 4, 0), row + 3).filter(({ x }) => Math.abs(x - last.x) < 3 * em);
  const room = Math.max(...column.map(rightOf)) - rightOf(last);
  const steps = [row - 1, row + 1].map((at) => (boxes[at]?.y ?? 0) - (boxes[at - 1]?.y ?? Infinity));
  const usual = Math.min(2 * em, ...steps.filter((step) => step > em / 2));
  const isApart = before[0]?.page === word.page && own.y - last.y > 1.2 * usual;
  return room > word.box.width + 2 * em || isRow(before) || isApart || Math.abs(own.height - last.height) > 0.3 * em;
}
