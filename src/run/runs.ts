import type { PagePair } from '../model/report.js';
import { SIDES } from '../model/sides.js';
import type { Comparison } from './comparison.js';
import { pageOn, sizeOn } from './results.js';
import { pixelsOfPage, sizeRefusal } from './sizes.js';

/** Long enough to repay starting Poppler and loading fonts; short enough to keep little on disk. */
const LONGEST_RUN = 12;
const SHORTEST_RUN = 4;
const RUN_PIXELS = 28e6;

/** Cuts pairs into runs of consecutive pages, for one process a side. The cuts never depend on `--jobs`. */
export function cutRuns(pairs: PagePair[], total: number, comparison: Comparison): PagePair[][] {
  const longest = Math.min(LONGEST_RUN, Math.max(SHORTEST_RUN, Math.ceil(total / 4)));
  const runs: PagePair[][] = [];
  let pixels = 0;
  for (const pair of pairs) {
    const run = runs.at(-1) ?? [];
    const last = run.at(-1);
    const own = pixelsOf(pair, comparison);
    pixels += own;
    if (last && follows(last, pair) && run.length < longest && pixels <= RUN_PIXELS) run.push(pair);
    else {
      runs.push([pair]);
      pixels = own;
    }
  }
  return runs;
}

/** Such pages take turns, so that memory holds one of them. */
export function isLarge(run: PagePair[], comparison: Comparison): boolean {
  return run.some((pair) => pixelsOf(pair, comparison) > RUN_PIXELS / 2);
}

/** A page that is refused stands alone. */
function pixelsOf(pair: PagePair, comparison: Comparison): number {
  const { settings } = comparison;
  const sizes = SIDES.flatMap((side) => sizeOn(side, pair, comparison) ?? []);
  return Math.max(...sizes.map((size) => (sizeRefusal(size, settings) ? Infinity : pixelsOfPage(size, settings))));
}

function follows(last: PagePair, next: PagePair): boolean {
  return SIDES.every((side) => {
    const [before, after] = [pageOn(side, last), pageOn(side, next)];
    return before === null ? after === null : after === before + 1;
  });
}
