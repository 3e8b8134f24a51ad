import { checkStructure } from '../checks/structure/check.js';
import { openDocuments } from '../document/pdf/open.js';
import { popplerVersion } from '../document/pdf/poppler/installed.js';
import { CompareError } from '../model/errors.js';
import type { NamedSource } from '../model/input.js';
import type { CompareHooks } from '../model/options.js';
import { quote } from '../model/printable.js';
import { type PageResult, type Parameters, type Report, SCHEMA_VERSION } from '../model/report.js';
import type { Settings } from '../model/settings.js';
import { mapSides, type Pair, SIDES } from '../model/sides.js';
import { toolVersion } from '../runtime/package.js';
import type { Workspace } from '../runtime/workspace.js';
import { firstLevel, summarise } from '../verdict.js';
import { Comparison } from './comparison.js';
import { clearOlderImages } from './image-folders.js';
import { planPages } from './plan.js';
import { judgePages } from './schedule.js';
import { decisiveValues, markShard } from './shard.js';

export interface CheckHooks extends Pick<CompareHooks, 'onPage'> {
  /** The report is only for a terminal, so Poppler's version is left empty, which spares a process. */
  printedOnly?: boolean;
}

/** The one comparison behind the command line, the library, the suites and the matchers. It writes images, but no report. */
export async function compareDocuments(
  sources: Pair<NamedSource>,
  settings: Settings,
  workspace: Workspace,
  hooks: CheckHooks = {},
): Promise<Report> {
  clearOlderImages(
    settings,
    SIDES.map((side) => sources[side].source).filter((source) => typeof source === 'string'),
  );
  const opening = openDocuments(sources, settings, workspace);
  const version = hooks.printedOnly ? undefined : popplerVersion(workspace.signal);
  await Promise.allSettled([opening, version]);
  const documents = await opening;
  await version;
  return runChecks(new Comparison(documents, settings, workspace), hooks);
}

/** Compares two open documents, and closes the comparison. */
export async function runChecks(comparison: Comparison, { onPage, printedOnly }: CheckHooks = {}): Promise<Report> {
  const { documents, settings, workspace } = comparison;
  try {
    // Two placeholder pages may well differ, but that says nothing of the forms.
    if (SIDES.some((side) => documents[side].mayBeXfa)) await comparison.sources();
    if (settings.ignore.length + settings.ignoreText.length > 0)
      comparison.masks = new (await import('../masks/masks.js')).Masks(comparison);
    const plan = await planPages(comparison);
    const results: PageResult[] = [];
    for await (const result of judgePages(plan.pairs, comparison)) {
      results.push(result);
      onPage?.(result, plan.pairs.length);
      workspace.signal.throwIfAborted();
    }
    const notes =
      results.length < plan.pairs.length
        ? [`Stopped at the first failure: ${plan.pairs.length - results.length} of the pages were not judged.`]
        : ((await comparison.masks?.unused(plan.chosen)) ?? []);
    const structure = await checkStructure(comparison, firstLevel([...plan.problems, ...results]) !== null);
    const problems = [...plan.problems, ...structure.problems];
    notes.push(...structure.notes);
    const { passed, level, summary } = summarise(results, problems);
    if (passed) checkSomethingWasSeen(comparison, results);
    return {
      schema_version: SCHEMA_VERSION,
      tool_version: toolVersion(),
      poppler_version: printedOnly ? '' : await popplerVersion(workspace.signal),
      ...mapSides((side) => documents[side].file.name),
      pages: documents.original.pages.length,
      page_counts: mapSides((side) => documents[side].pages.length),
      passed,
      level,
      parameters: parametersOf(settings, workspace.jobs),
      summary,
      results,
      problems,
      document_text_changes: plan.documentTextChanges,
      structure_changes: structure.changes,
      notes,
      shard: markShard(settings.part, () => decisiveValues(settings)),
    };
  } finally {
    comparison.close();
  }
}

export function parametersOf(settings: Settings, jobs: number): Parameters {
  return {
    dpi: settings.dpi,
    jobs,
    tile: settings.tile,
    blur: settings.blur,
    align: settings.align,
    ssim: settings.ssim,
    ssim_blur: settings.ssimBlur,
    local_p01: settings.localP01,
    local_threshold: settings.localThreshold,
    max_bad_fraction: settings.maxBadFraction,
    rule: settings.appliedRule,
    tolerance: settings.tolerance,
    checks: [...settings.checks],
  };
}

function checkSomethingWasSeen(comparison: Comparison, results: PageResult[]): void {
  if (comparison.checks('pixels') || !comparison.checks('text') || comparison.sawText || results.length === 0) return;
  const names = SIDES.map((side) => quote(comparison.documents[side].file.name)).join(' and ');
  throw new CompareError('nothing-to-compare', `${names} have no text to compare; add pixels to --checks.`);
}
