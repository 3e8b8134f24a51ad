import { pixelsOfPage, sizeRefusal } from '../checks/pixels/resolution.js';
import type { Comparison } from '../comparison.js';
import { sizeOn } from '../document/document.js';
import type { PagePair } from '../model/report.js';
import { SIDES } from '../model/sides.js';

/** What one process may draw, so that little lies on disk. */
export const RUN_PIXELS = 28e6;
const SHORTEST_RUN = 4;
/** Long enough to repay starting Poppler and loading fonts; short enough to keep few display lists in memory. */
const LONGEST_RUN = { pages: 24, bands: 50 };
/** Into how many runs a short document is cut, to keep the cores busy. Bands are soon drawn. */
const FEWEST_RUNS = { pages: 4, bands: 2 };

type Sheets = Pick<Comparison, 'documents' | 'settings'>;

/** How many of a document's `total` pages one process may take. It never depends on `--jobs`. */
export function longestRun(total: number, kind: 'pages' | 'bands'): number {
  return Math.min(LONGEST_RUN[kind], Math.max(SHORTEST_RUN, Math.ceil(total / FEWEST_RUNS[kind])));
}

/** Cuts pairs into runs of consecutive pages. */
export function cutRuns(pairs: PagePair[], longest: number, comparison: Sheets): PagePair[][] {
  const runs: PagePair[][] = [];
  for (const pair of pairs) {
    const run = runs.at(-1) ?? [];
    const last = run.at(-1);
    if (last && run.length < longest && mayFollow(last, pair, comparison)) run.push(pair);
    else runs.push([pair]);
  }
  return runs;
}

export function mayFollow(last: PagePair, next: PagePair, comparison: Sheets): boolean {
  const follows = SIDES.every((side) => {
    const [before, after] = [last[`${side}_page`], next[`${side}_page`]];
    return before === null ? after === null : after === before + 1;
  });
  return follows && !isLarge(last, comparison) && !isLarge(next, comparison);
}

/** Such pages stand alone and take turns, so that memory holds one of them. So does a page that is refused. */
export function isLarge(pair: PagePair, { documents, settings }: Sheets): boolean {
  return SIDES.some((side) => {
    const size = sizeOn(side, pair, documents);
    return size !== null && (sizeRefusal(size, settings) !== null || pixelsOfPage(size, settings) > RUN_PIXELS / 2);
  });
}
