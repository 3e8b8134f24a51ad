import type { Comparison } from '../comparison.js';
import { readWords } from '../document/read-words.js';
import { type Box, boxOf } from '../model/box.js';
import { awaitSides, mapSides, type Pair } from '../model/sides.js';
import type { Word } from '../model/words.js';
import { signaturesOn } from './reflow/signatures.js';

/** What is kept of a page in order to find its partner, and to follow its text to other pages. */
export interface PageText {
  page: number;
  /** Less what the masks take out. */
  words: Word[];
  masked: Box[];
  isRead: boolean;
  /** Of all that it draws besides text. */
  signatures: string[];
}

const remembered = new WeakMap<Comparison['documents'], Pair<Map<number, PageText>>>();

/** A comparison reads each page once. */
export function readTexts(pages: Pair<number[]>, { documents, masks }: Comparison): Promise<Pair<PageText[]>> {
  const texts = remembered.get(documents) ?? mapSides(() => new Map<number, PageText>());
  remembered.set(documents, texts);
  return awaitSides(async (side) => {
    const missing = pages[side].filter((page) => !texts[side].has(page));
    for await (const { page, words, isRead, list } of readWords(documents[side], missing)) {
      const left = masks?.strip(words, page, side) ?? { words, boxes: [] };
      const size = documents[side].pages[page - 1];
      texts[side].set(page, {
        page,
        words: left.words.map(({ text, box, style }) => ({ text, box, style, page })),
        masked: left.boxes,
        isRead,
        signatures: list && size ? signaturesOn(list, boxOf(size)) : [],
      });
    }
    return pages[side].map((page) => texts[side].get(page) as PageText);
  });
}
