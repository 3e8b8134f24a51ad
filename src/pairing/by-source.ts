import type { Comparison } from '../comparison.js';
import { type Pair, SIDES } from '../model/sides.js';
import type { Pairing } from './page-pairs.js';

/** A shorter run of equal pages amid changed ones may be chance: blank or repeated pages that happen to face each other. */
const SURE_RUN = 8;
const BLOCK = 16;
/** The numbers of pages, added or removed in one place, after which the trail of equal pages is picked up again. */
const JUMPS = [0, 1, -1, 2, -2, 3, -3, 4, -4];

/** Pairs the runs of pages that have the same source, so that their words need not be read. */
export async function pairBySource(pairing: Pairing, comparison: Comparison): Promise<void> {
  const { counts } = pairing;
  const runs: Pair<number>[][] = [];
  for (const pages of await followTrail(pairing, comparison)) {
    if (SIDES.every((side) => runs.at(-1)?.at(-1)?.[side] === pages[side] - 1)) runs.at(-1)?.push(pages);
    else runs.push([pages]);
  }
  for (const run of runs) {
    const opens = SIDES.every((side) => run[0]?.[side] === 1);
    const closes = SIDES.every((side) => run.at(-1)?.[side] === counts[side]);
    if (!opens && !closes && run.length < SURE_RUN) continue;
    for (const pages of run) if (pairing.isFree('candidate', pages.candidate)) pairing.link(pages);
  }
}

/** Sources can only be compared pair by pair, so one page of each block finds the offset for the rest. */
async function followTrail(pairing: Pairing, comparison: Comparison): Promise<Pair<number>[]> {
  const { counts } = pairing;
  const originals = pairing.pages('original');
  const { documents } = comparison;
  const offsets = new Map<number, number>();
  const equal = async (pages: number[], tried: number[]): Promise<Pair<number>[]> => {
    const pairs = pages
      .filter((page) => !offsets.has(page))
      .flatMap((original) => tried.map((offset) => ({ original, candidate: original + offset })))
      .filter(({ candidate }) => candidate >= 1 && candidate <= counts.candidate);
    const same = await documents.original.samePages(documents.candidate, pairs);
    return pairs.filter((_, index) => same[index]);
  };
  const claim = async (pages: number[], offset: number): Promise<void> => {
    for (const { original } of await equal(pages, [offset])) offsets.set(original, offset);
  };

  const surplus = counts.candidate - counts.original;
  let offset = 0;
  for (let start = 0; start < originals.length; start += BLOCK) {
    const block = originals.slice(start, start + BLOCK);
    if (start === 0 || offsets.has(start)) await claim(block, offset);
    const last = block.at(-1) as number;
    const [found] = await equal([last], [...new Set([...JUMPS.map((jump) => offset + jump), surplus])]);
    if (!found) continue;
    offset = found.candidate - found.original;
    await claim(block, offset);
  }
  return originals.flatMap((original) => {
    const own = offsets.get(original);
    return own === undefined ? [] : { original, candidate: original + own };
  });
}
