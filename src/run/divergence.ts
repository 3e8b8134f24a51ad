import type { Comparison } from '../comparison.js';
import { consecutive } from '../document/read-words.js';
import { known } from '../model/answer.js';
import type { PagePair } from '../model/report.js';
import { awaitSides, both, mapSides, SIDES } from '../model/sides.js';
import { pairWords } from './gather.js';

const ADVICE = 'Use --match-pages to pair the pages by content.';

/** For documents of unequal length: says where their words part, reading no further than that and drawing nothing. */
export async function describeDivergence(comparison: Comparison): Promise<string | undefined> {
  const { documents } = comparison;
  const shared = Math.min(...SIDES.map((side) => documents[side].pages.length));
  let hasWords = false;
  for (const { first, count } of consecutive(Array.from({ length: shared }, (_, index) => index + 1))) {
    const pages = Array.from({ length: count }, (_, index) => mapSides(() => first + index));
    if (first > 1 && (await documents.original.samePages(documents.candidate, pages)).every(Boolean)) continue;
    const words = await awaitSides((side) => documents[side].words(first, count));
    for (const [index, { original: page }] of pages.entries()) {
      const listed = both((side) => known(words[side][index]));
      if (!listed) return undefined;
      hasWords ||= listed.original.length > 0;
      const pair: PagePair = { original_page: page, candidate_page: page, pairing: 'paired' };
      if (pairWords(pair, listed, comparison).text.changes.length > 0)
        return `The words first diverge on page ${page}. ${ADVICE}`;
    }
  }
  return hasWords
    ? `The words first diverge on page ${shared + 1}, where the shorter one has ended. ${ADVICE}`
    : ADVICE;
}
