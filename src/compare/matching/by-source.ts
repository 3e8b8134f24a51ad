import { SIDES } from '../../model/sides.js';
import type { Comparison } from '../comparison.js';
import type { Pairing } from './pairing.js';

/** A shorter run of equal pages amid changed ones may be chance: blank or repeated pages that happen to face each other. */
const SURE_RUN = 8;
const CHUNK = 64;

/** Pairs the pages that have the same source at the same distance from the start, or from the end. */
export async function pairBySource(pairing: Pairing, comparison: Comparison): Promise<void> {
  const { counts } = pairing;
  const sources = await comparison.sources();
  const surplus = counts.candidate - counts.original;
  for (const offset of new Set([0, surplus])) {
    const facing = pairing
      .free('original')
      .map((original) => ({ original, candidate: original + offset }))
      .filter(({ candidate }) => candidate >= 1 && candidate <= counts.candidate)
      .filter(({ candidate }) => pairing.isFree('candidate', candidate));
    const runs: (typeof facing)[] = [];
    for (let start = 0; start < facing.length; start += CHUNK) {
      const chunk = facing.slice(start, start + CHUNK);
      const same = comparison.sameBytes ? chunk.map(() => true) : await sources.samePages(chunk);
      for (const pages of chunk.filter((_, index) => same[index])) {
        if (runs.at(-1)?.at(-1)?.original === pages.original - 1) runs.at(-1)?.push(pages);
        else runs.push([pages]);
      }
    }
    for (const run of runs) {
      const atAnEnd =
        SIDES.every((side) => run[0]?.[side] === 1) || SIDES.every((side) => run.at(-1)?.[side] === counts[side]);
      if (atAnEnd || run.length >= SURE_RUN) for (const pages of run) pairing.link(pages);
    }
  }
}
