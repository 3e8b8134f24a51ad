import { known } from '../model/answer.js';
import type { Word } from '../model/words.js';
import type { Document } from './document.js';

/** Runs begin short, for a reader that stops early, and grow to repay starting Poppler. */
const RUN = { first: 8, longest: 64 };

/** Reads the words of some pages, in the order given. A page that Poppler fails on has none. */
export async function* readWords(document: Document, pages: number[]): AsyncGenerator<{ page: number; words: Word[] }> {
  for (const { first, count } of consecutive(pages)) {
    for (const [index, words] of (await document.words(first, count)).entries())
      yield { page: first + index, words: known(words) ?? [] };
  }
}

/** Cuts page numbers into runs for one process each. */
export function consecutive(pages: number[]): { first: number; count: number }[] {
  const runs: { first: number; count: number }[] = [];
  for (const page of pages) {
    const run = runs.at(-1);
    const longest = Math.min(RUN.first * runs.length, RUN.longest);
    if (run && page === run.first + run.count && run.count < longest) run.count++;
    else runs.push({ first: page, count: 1 });
  }
  return runs;
}
