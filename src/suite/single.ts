import { openDocument } from '../document/pdf/open.js';
import type { DocumentInfo } from '../document/pdf/poppler/info.js';
import type { NamedSource } from '../model/input.js';
import type { PagePair } from '../model/report.js';
import type { Settings } from '../model/settings.js';
import type { Pair } from '../model/sides.js';
import { Comparison } from '../run/comparison.js';
import { gather, type Material, release } from '../run/gather.js';
import { cutRuns, isLarge } from '../run/runs.js';
import type { Workspace } from '../runtime/workspace.js';

/** One open file, with no other to compare it with. */
export interface Single {
  document: DocumentInfo;
  settings: Settings;
  workspace: Workspace;
}

export async function openSingle(source: NamedSource, settings: Settings, workspace: Workspace): Promise<Single> {
  const document = await openDocument(source, settings.candidatePassword ?? settings.password, settings, workspace);
  return { document, settings, workspace };
}

/** Lends the file as the candidate of a comparison, for the steps that need no original. */
export async function asCandidate<T>(
  { document, settings, workspace }: Single,
  use: (comparison: Comparison) => Promise<T>,
): Promise<T> {
  // The exact rule needs no sharper look, so each page is drawn once.
  const drawOnly: Settings = { ...settings, appliedRule: 'exact', checks: ['pixels'], ignoreText: [] };
  const comparison = new Comparison({ original: document, candidate: document }, drawOnly, workspace, {});
  try {
    return await use(comparison);
  } finally {
    comparison.close();
  }
}

/** Draws the candidate up to `maxPages`, and gives what `visit` makes of each page, up to the first that `isLast`. */
export async function drawCandidate<T>(
  comparison: Comparison,
  visit: (page: number, materials: Pair<Material>) => Promise<T>,
  isLast: (visited: T) => boolean,
): Promise<T[]> {
  const { documents, settings, workspace } = comparison;
  const pairs = documents.candidate.pages
    .slice(0, settings.maxPages)
    .map((_, index): PagePair => ({ original_page: null, candidate_page: index + 1, pairing: 'inserted' }));
  const visited: T[] = [];
  let last = pairs.length;
  const drawRun = async (run: PagePair[]): Promise<void> => {
    const first = run[0]?.candidate_page ?? 1;
    if (first > last || comparison.stopped) return;
    for (const [index, materials] of (await gather(run, comparison)).entries()) {
      const found = await visit(first + index, materials);
      release(materials);
      visited[first + index - 1] = found;
      if (isLast(found)) last = Math.min(last, first + index);
    }
  };
  await Promise.all(
    cutRuns(pairs, pairs.length, comparison).map((run) =>
      workspace.batch(() => drawRun(run), isLarge(run, comparison) ? 'large' : 'usual'),
    ),
  );
  return visited.slice(0, last);
}
