import { pixelsOfPage, sizeRefusal } from '../checks/pixels/resolution.js';
import { type Document, sizeOn } from '../document/document.js';
import type { PagePair } from '../model/report.js';
import type { Settings } from '../model/settings.js';
import { type Pair, SIDES } from '../model/sides.js';

/** Long enough to repay starting Poppler and loading fonts; short enough to keep little on disk. */
const LONGEST_RUN = 12;
const SHORTEST_RUN = 4;
const RUN_PIXELS = 28e6;

type Sheets = { documents: Partial<Pair<Document>>; settings: Settings };

/** Cuts pairs into runs of consecutive pages, for one process a side. The cuts never depend on `--jobs`. */
export function cutRuns(pairs: PagePair[], total: number, comparison: Sheets): PagePair[][] {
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
export function isLarge(run: PagePair[], comparison: Sheets): boolean {
  return run.some((pair) => pixelsOf(pair, comparison) > RUN_PIXELS / 2);
}

/** A page that is refused stands alone. */
function pixelsOf(pair: PagePair, comparison: Sheets): number {
  const { documents, settings } = comparison;
  const sizes = SIDES.flatMap((side) => sizeOn(side, pair, documents) ?? []);
  return Math.max(...sizes.map((size) => (sizeRefusal(size, settings) ? Infinity : pixelsOfPage(size, settings))));
}

function follows(last: PagePair, next: PagePair): boolean {
  return SIDES.every((side) => {
    const [before, after] = [last[`${side}_page`], next[`${side}_page`]];
    return before === null ? after === null : after === before + 1;
  });
}
