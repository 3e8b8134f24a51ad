import { known } from '../model/answer.js';
import type { Word } from '../model/words.js';
import type { DisplayList } from './display-list.js';
import type { Document } from './document.js';
import { hasAllText, withGlyphs, wordsOfList } from './list-words.js';

/** Runs begin short, for a reader that stops early, and grow to repay starting Poppler. */
const RUN = { first: 8, longest: 32 };

export interface PageWords {
  page: number;
  words: Word[];
  /** False if the page could not be read, and so has none. */
  isRead: boolean;
  list?: DisplayList;
}

/** Reads the words of some pages, in the order given: from a display list that knows all the text, or else by Poppler. */
export async function* readWords(document: Document, pages: number[]): AsyncGenerator<PageWords> {
  for (const { first, count } of consecutive(pages)) {
    let extracted: ReturnType<Document['words']> | undefined;
    for (let page = first; page < first + count; page++) {
      const [list, size] = [known(await document.inspect(page))?.list, document.pages[page - 1]];
      if (list && size && hasAllText(list)) yield { page, words: wordsOfList(list, size), isRead: true, list };
      else {
        extracted ??= document.words(first, count);
        const words = known((await extracted)[page - first]);
        yield {
          page,
          words: words && list ? withGlyphs(words, list) : (words ?? []),
          isRead: words !== undefined,
          list,
        };
      }
    }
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
