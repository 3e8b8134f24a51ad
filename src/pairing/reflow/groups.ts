import { groupBy } from '../../model/groups.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import type { TextDiff } from '../../text/diff/diff.js';
import { countKept } from '../../text/diff/gaps.js';
import { diffStreams } from '../../text/diff/stream-diff.js';

/** Fewer equal words in a row than this may be chance. */
const PASSAGE = 3;

interface Linked {
  pages: Pair<Set<number>>;
  keptWords: number;
}

/** The pages that text runs through. `partners` are the candidate's pages that the original's are paired with so far. */
export function findGroups(diff: TextDiff, partners: Map<number, number>): Pair<number[]>[] {
  const pageAt = mapSides((side) => diff.tokens[side].map(({ words }) => words[0]?.page as number));
  const indices = mapSides((side) => groupBy([...pageAt[side].keys()], (index) => pageAt[side][index]));
  const keptInPair = (original: number): number => {
    const pages = { original, candidate: partners.get(original) };
    const hashes = mapSides((side) =>
      Int32Array.from(indices[side].get(pages[side]) ?? [], (at) => diff.hashes[side][at] as number),
    );
    return countKept(diffStreams(hashes));
  };
  // Pages made from one template share passages too, but reading them as one text explains no more than pairing did.
  return linkPages(diff, pageAt)
    .filter(({ pages, keptWords }) => {
      const [first] = pages.original;
      const spansPages =
        SIDES.some((side) => pages[side].size > 1) || !pages.candidate.has(partners.get(first ?? 0) ?? 0);
      return spansPages && keptWords > [...pages.original].reduce((sum, page) => sum + keptInPair(page), 0);
    })
    .map(({ pages }) => mapSides((side) => [...pages[side]].sort((a, b) => a - b)));
}

function linkPages({ inOrder, kept, tokens }: TextDiff, pageAt: Pair<number[]>): Linked[] {
  const groups: Linked[] = [];
  for (const run of inOrder.filter(({ count }) => count >= PASSAGE)) {
    for (let step = 0; step < run.count; step++) {
      if (tokens.original[run.original + step]?.text === '') continue;
      const pages = mapSides((side) => pageAt[side][run[side] + step] as number);
      if (!SIDES.some((side) => groups.at(-1)?.pages[side].has(pages[side])))
        groups.push({ pages: mapSides(() => new Set()), keptWords: 0 });
      for (const side of SIDES)
        for (const { page } of tokens[side][run[side] + step]?.words ?? [])
          groups.at(-1)?.pages[side].add(page as number);
    }
  }
  const homes = new Map(groups.flatMap((group) => [...group.pages.original].map((page) => [page, group])));
  for (const run of kept) {
    for (const page of pageAt.original.slice(run.original, run.original + run.count)) {
      const group = homes.get(page);
      if (group) group.keptWords++;
    }
  }
  return groups;
}
