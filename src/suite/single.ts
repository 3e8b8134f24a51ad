import type { PageData } from '../checks/evidence.js';
import type { Comparison } from '../comparison.js';
import type { Document } from '../document/document.js';
import type { PagePair } from '../model/report.js';
import type { Settings } from '../model/settings.js';
import { mapSides, type Pair } from '../model/sides.js';
import { drawInTurn } from '../run/draw.js';
import { drawingRuns } from '../run/drawing-run.js';
import { readRun } from '../run/gather.js';

import { cutRuns, isLarge, longestRun } from '../run/runs.js';

/** Draws one file up to `maxPages`, and gives what `visit` makes of each page, up to the first that `isLast`. */
export async function drawAlone<T>(
  document: Document,
  job: Pick<Comparison, 'settings' | 'workspace'>,
  visit: (page: number, data: PageData) => T,
  isLast: (visited: T) => boolean,
): Promise<T[]> {
  // The exact rule needs no sharper look, so each page is drawn once.
  const settings: Settings = { ...job.settings, appliedRule: 'exact', checks: ['pixels'], ignoreText: [] };
  const sheets = { documents: mapSides(() => document), settings, workspace: job.workspace };
  const pairs = document.pages
    .slice(0, settings.maxPages)
    .map((_, index): PagePair => ({ original_page: null, candidate_page: index + 1, pairing: 'inserted' }));
  const visited: T[] = [];
  let last = pairs.length;
  const drawRun = async (run: PagePair[]): Promise<void> => {
    if ((run[0]?.candidate_page ?? 1) > last) return;
    const read = await readRun(run, sheets);
    const pages = run.map((pair, index) => ({ pair, data: read[index] as Pair<PageData> }));
    for await (const together of drawingRuns(pages, pairs.length, sheets)) {
      for await (const { page, drawings } of drawInTurn(together, sheets)) {
        const number = page.pair.candidate_page as number;
        const found = visit(number, { ...page.data.candidate, ...drawings.candidate });
        visited[number - 1] = found;
        if (isLast(found)) last = Math.min(last, number);
      }
    }
  };
  await Promise.all(
    cutRuns(pairs, longestRun(pairs.length, 'pages'), sheets).map((run) =>
      job.workspace.batch(() => drawRun(run), isLarge(run[0] as PagePair, sheets) ? 'large' : 'usual'),
    ),
  );
  return visited.slice(0, last);
}
