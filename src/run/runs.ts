import { pixelsOfPage, sizeRefusal } from '../checks/pixels/resolution.js';
import type { Comparison } from '../comparison.js';
import { sizeOn } from '../document/document.js';
import type { PagePair } from '../model/report.js';
import { SIDES } from '../model/sides.js';

/** Long enough to repay starting Poppler and loading fonts; short enough to keep few display lists in memory. */
const LONGEST_RUN = 24;
const SHORTEST_RUN = 4;
/** What one process may draw, so that little lies on disk. */
export const RUN_PIXELS = 28e6;

type Sheets = Pick<Comparison, 'documents' | 'settings'>;

/** Cuts pairs into runs of consecutive pages. The cuts never depend on `--jobs`. */
export function cutRuns(pairs: PagePair[], total: number, comparison: Sheets): PagePair[][] {
  const longest = Math.min(LONGEST_RUN, Math.max(SHORTEST_RUN, Math.ceil(total / 4)));
  const runs: PagePair[][] = [];
  for (const pair of pairs) {
    const run = runs.at(-1) ?? [];
    const last = run.at(-1);
    if (last && follows(last, pair) && run.length < longest && !isLarge([last, pair], comparison)) run.push(pair);
    else runs.push([pair]);
  }
  return runs;
}

/** Such pages stand alone and take turns, so that memory holds one of them. So does a page that is refused. */
export function isLarge(run: PagePair[], { documents, settings }: Sheets): boolean {
  const sizes = run.flatMap((pair) => SIDES.flatMap((side) => sizeOn(side, pair, documents) ?? []));
  return sizes.some((size) => sizeRefusal(size, settings) !== null || pixelsOfPage(size, settings) > RUN_PIXELS / 2);
}

function follows(last: PagePair, next: PagePair): boolean {
  return SIDES.every((side) => {
    const [before, after] = [last[`${side}_page`], next[`${side}_page`]];
    return before === null ? after === null : after === before + 1;
  });
}
