import { groupBy } from '../../model/groups.js';
import { mapSides, type Pair, SIDES, type Side } from '../../model/sides.js';
import type { TextDiff } from '../../text/diff/diff.js';
import { countKept } from '../../text/diff/gaps.js';
import { diffStreams } from '../../text/diff/stream-diff.js';
import { hashText } from '../../text/hashes.js';
import type { Token } from '../../text/tokens.js';

/** Fewer equal words in a row than this may be chance. */
const PASSAGE = 3;
/** Of the words that changed page, at least this share must be ones that pairing the pages left unexplained. */
const LEAST_GAIN = 0.04;

interface Linked {
  pages: Pair<Set<number>>;
  keptWords: number;
  crossingWords: number;
}

/** The pages that text runs through. `partners` are the candidate's pages that the original's are paired with so far. */
export function findGroups(diff: TextDiff, partners: Map<number, number>): Pair<number[]>[] {
  const pageAt = mapSides((side) => diff.tokens[side].map(({ words }) => words[0]?.page as number));
  const indices = mapSides((side) => groupBy([...pageAt[side].keys()], (index) => pageAt[side][index]));
  const hashOnPage = (side: Side, at: number): number => {
    const { words, text } = diff.tokens[side][at] as Token;
    return words[0]?.page === words.at(-1)?.page ? (diff.hashes[side][at] as number) : hashText(`${text} `);
  };
  const keptInPair = (original: number): number => {
    const pages = { original, candidate: partners.get(original) };
    const hashes = mapSides((side) =>
      Int32Array.from(indices[side].get(pages[side]) ?? [], (at) => hashOnPage(side, at)),
    );
    return countKept(diffStreams(hashes));
  };
  // Pages made from one template share passages too, but reading them as one text explains no more than pairing did.
  return linkPages(diff, pageAt, partners)
    .filter(({ pages, keptWords, crossingWords }) => {
      const [first] = pages.original;
      const spansPages =
        SIDES.some((side) => pages[side].size > 1) || !pages.candidate.has(partners.get(first ?? 0) ?? 0);
      const gain = (): number => keptWords - [...pages.original].reduce((sum, page) => sum + keptInPair(page), 0);
      return spansPages && gain() > Math.min(crossingWords / 2, PASSAGE + LEAST_GAIN * crossingWords);
    })
    .map(({ pages }) => mapSides((side) => [...pages[side]].sort((a, b) => a - b)));
}

function linkPages(
  { inOrder, kept, tokens }: TextDiff,
  pageAt: Pair<number[]>,
  partners: Map<number, number>,
): Linked[] {
  const groups: Linked[] = [];
  for (const run of inOrder.filter(({ count }) => count >= PASSAGE)) {
    for (let step = 0; step < run.count; step++) {
      if (tokens.original[run.original + step]?.text === '') continue;
      const pages = mapSides((side) => pageAt[side][run[side] + step] as number);
      if (!SIDES.some((side) => groups.at(-1)?.pages[side].has(pages[side])))
        groups.push({ pages: mapSides(() => new Set()), keptWords: 0, crossingWords: 0 });
      for (const side of SIDES)
        for (const { page } of tokens[side][run[side] + step]?.words ?? [])
          groups.at(-1)?.pages[side].add(page as number);
    }
  }
  const homes = new Map(groups.flatMap((group) => [...group.pages.original].map((page) => [page, group])));
  for (const run of kept) {
    for (const [step, page] of pageAt.original.slice(run.original, run.original + run.count).entries()) {
      const group = homes.get(page);
      if (!group) continue;
      group.keptWords++;
      if (partners.get(page) !== pageAt.candidate[run.candidate + step]) group.crossingWords++;
    }
  }
  return groups;
}
