import { describeWords } from '../../model/describe-words.js';
import { quote } from '../../model/printable.js';
import type { WordSetting } from '../../model/report.js';
import type { Pair } from '../../model/sides.js';
import type { Sighting } from './sighting.js';

/** With fewer characters on its two sides, an edit such as 1 → 2 may well be made twice for different reasons. */
const DISTINCTIVE = 16;

/** The same old and new words are one change. Short ones must also follow the same word. */
export function editSighting(words: Pair<string> & WordSetting, page: number | null): Sighting {
  const { original, candidate } = words;
  const kind = (original === '' && 'added') || (candidate === '' && 'removed') || 'text changed';
  const [label, ...between] = labelOf(words);
  return {
    kind,
    key: [original, candidate, label && withoutNumbers(label)],
    isUrgent: true,
    summary: `${kind}: ${describeWords(words, 80)}${label ? ` after ${quote([label, ...between].join(' '))}` : ''}`,
    page,
    source: words,
  };
}

/** For a short edit, the words before it, from the last that is more than a number. */
export function labelOf({ original, candidate, context }: Pair<string> & WordSetting): string[] {
  const before = original.length + candidate.length < DISTINCTIVE ? (context?.before.split(' ') ?? []) : [];
  const start = before.findLastIndex((word) => /\p{L}/u.test(word));
  return start < 0 ? [] : before.slice(start);
}

/** Files from one template differ in their numbers above all. */
export function withoutNumbers(text: string): string {
  return text.replace(/\d([\d.,]*\d)?/g, '#');
}
