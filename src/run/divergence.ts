import { consecutive } from '../document/read-pages.js';
import type { PagePair } from '../model/report.js';
import { mapSides, SIDES } from '../model/sides.js';
import type { Comparison } from './comparison.js';
import { gatherWords } from './gather.js';
import { readText } from './text.js';

const ADVICE = 'Use --match-pages to pair the pages by content.';

/** For documents of unequal length: says where their words part, reading no further than that and drawing nothing. */
export async function describeDivergence(comparison: Comparison): Promise<string> {
  const shared = Math.min(...SIDES.map((side) => comparison.documents[side].pages.length));
  let skipped = false;
  for (const { first, count } of consecutive(Array.from({ length: shared }, (_, index) => index + 1))) {
    const pages = Array.from({ length: count }, (_, index) => first + index);
    // Reading the first pages is quicker than starting the object reader.
    if (first > 1 && (await haveSameSource(pages, comparison))) {
      skipped = true;
      continue;
    }
    const run = pages.map((page): PagePair => ({ original_page: page, candidate_page: page, pairing: 'paired' }));
    const words = await gatherWords(run, comparison);
    for (const [index, pair] of run.entries()) {
      const materials = mapSides((side) => ({ words: words[side][index] }));
      if (SIDES.some((side) => materials[side].words?.listing === null)) return ADVICE;
      const { text } = await readText(pair, materials, comparison);
      if (text.changes.length > 0) return `The words first diverge on page ${first + index}. ${ADVICE}`;
    }
  }
  if (!comparison.sawText && !skipped) return ADVICE;
  return `The words first diverge on page ${shared + 1}, where the shorter one has ended. ${ADVICE}`;
}

async function haveSameSource(pages: number[], comparison: Comparison): Promise<boolean> {
  const sources = await comparison.sources();
  return (await sources.samePages(pages.map((page) => mapSides(() => page)))).every(Boolean);
}
