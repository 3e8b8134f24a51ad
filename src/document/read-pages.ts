import type { Side } from '../model/sides.js';
import type { Word } from '../model/words.js';
import type { Comparison } from '../run/comparison.js';
import { wordsOf } from '../run/text.js';
import { listWords } from './pdf/poppler/words.js';

/** Runs begin short, for a reader that stops early, and grow to repay starting Poppler. */
const RUN = { first: 8, longest: 64 };

/** Reads the words of some pages of one side, in the order given. A page that Poppler fails on has none. */
export async function* readPages(
  side: Side,
  pages: number[],
  { documents, settings, workspace }: Comparison,
): AsyncGenerator<{ page: number; words: Word[] }> {
  for (const { first, count } of consecutive(pages)) {
    const listings = await listWords(documents[side].file, first, count, settings.timeout, workspace);
    for (const [index, { listing }] of listings.entries()) yield { page: first + index, words: wordsOf(listing ?? '') };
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
