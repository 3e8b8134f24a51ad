import { rightOf, roundBox } from '../model/box.js';
import type { WordPlace, WordSetting } from '../model/report.js';
import type { Word } from '../model/words.js';
import { readOut } from './lines.js';

/** How many words are quoted on either side of an edit. */
export const AROUND = 5;

/** Quotes the neighbours of an edit, as far as they run on without a jump across the page. */
export function contextOf(before: Word[], own: Word[], after: Word[]): Required<WordSetting>['context'] {
  const leadingOn = (words: Word[], start: Word | undefined): Word[] => {
    const end = words.findIndex((word, index) => word.text === '' || isFar(words[index - 1] ?? start ?? word, word));
    return end < 0 ? words : words.slice(0, end);
  };
  return {
    before: readOut(leadingOn(before.toReversed(), own[0]).reverse()),
    after: readOut(leadingOn(after, own.at(-1))),
  };
}

/** Where words would stand between these two. Its page is 0 if they do not know theirs. */
export function gapBetween(before: Word | undefined, after: Word | undefined): WordPlace | undefined {
  const word = before?.text ? before : after;
  if (!word?.text) return undefined;
  const x = word === before ? rightOf(word.box) : word.box.x;
  return { page: word.page ?? 0, box: roundBox({ ...word.box, x, width: 0 }) };
}

export function isFar(a: Word, b: Word): boolean {
  const height = Math.min(...[a, b].map(({ box }) => box.height));
  return a.page === b.page && Math.abs(a.box.y - b.box.y) > 4 * height;
}
