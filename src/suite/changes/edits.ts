import { describeWords } from '../../model/describe-words.js';
import { quote } from '../../model/printable.js';
import type { WordSetting } from '../../model/report.js';
import type { Pair } from '../../model/sides.js';
import type { Sighting } from './sighting.js';

/** With fewer characters on its two sides, an edit such as 1 → 2 may well be made twice for different reasons. */
const DISTINCTIVE = 16;

/** The same old and new words are one change. Short ones must also follow the same word. */
export function editSighting(words: Pair<string> & WordSetting, page: number | null): Sighting {
  const { original, candidate, context } = words;
  const kind = (original === '' && 'added') || (candidate === '' && 'removed') || 'text changed';
  const isShort = original.length + candidate.length < DISTINCTIVE;
  const label = isShort ? context?.before.split(' ').findLast((word) => /\p{L}/u.test(word)) : undefined;
  return {
    kind,
    key: [original, candidate, label && withoutNumbers(label)],
    isUrgent: true,
    summary: `${kind}: ${describeWords(words, 80)}${label ? ` after ${quote(label)}` : ''}`,
    page,
    source: words,
  };
}

/** Files from one template differ in their numbers above all. */
export function withoutNumbers(text: string): string {
  return text.replace(/\d([\d.,]*\d)?/g, '#');
}
