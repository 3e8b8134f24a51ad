import { checkStructure } from '../checks/structure/check.js';
import type { StructureResult } from '../checks/structure/compare.js';
import type { Comparison } from '../comparison.js';
import type { OpenPair } from '../document/document.js';
import { withDocuments } from '../document/open.js';
import { findPdftoppm, popplerVersion } from '../document/pdf/poppler/installed.js';
import { readWords } from '../document/read-words.js';
import { CompareError } from '../model/errors.js';
import type { CompareHooks } from '../model/hooks.js';
import type { NamedSource } from '../model/input.js';
import { quote } from '../model/printable.js';
import { type PageResult, type Parameters, type Report, SCHEMA_VERSION } from '../model/report.js';
import type { Settings } from '../model/settings.js';
import { awaitSides, mapSides, type Pair, SIDES } from '../model/sides.js';
import { toolVersion } from '../runtime/package.js';
import type { Workspace } from '../runtime/workspace.js';
import { firstLevel, summarise } from '../verdict.js';
import type { DocumentText } from './flow.js';
import { clearOlderImages, wantsPictures } from './image-folders.js';
import { pictureNamedPages } from './named-pages.js';
import { type Plan, planPages } from './plan.js';
import { judgePages } from './schedule.js';
import { decisiveValues, markShard } from './shard.js';

/** For Word files that were not converted. */
const NO_PAGES: Plan = { pairs: [], chosen: [], problems: [], isMatched: false, flow: async () => undefined };

/** The one comparison behind the command line, the library, the suites and the matchers. It writes images, but no report. */
export async function compareDocuments(
  sources: Pair<NamedSource>,
  settings: Settings,
  workspace: Workspace,
  hooks: Pick<CompareHooks, 'onPage'> = {},
): Promise<Report> {
  clearOlderImages(
    settings,
    SIDES.map((side) => sources[side].source).filter((source) => typeof source === 'string'),
  );
  // Asked now, so that it runs beside the opening of the files. Its failure is met later.
  void findPdftoppm();
  return withDocuments(sources, settings, workspace, (pair) => runChecks({ ...pair, workspace }, hooks));
}

/** Compares two open documents. */
export async function runChecks(
  opened: Comparison & OpenPair,
  { onPage }: Pick<CompareHooks, 'onPage'> = {},
): Promise<Report> {
  const { documents, settings, workspace } = opened;
  const hasPages = SIDES.some((side) => documents[side].pages.length > 0);
  const poppler = hasPages ? await popplerVersion() : '';
  await awaitSides((side) => documents[side].checkWhole());
  const isMasked = hasPages && settings.ignore.length + settings.only.length + settings.ignoreText.length > 0;
  const masks = isMasked ? new (await import('../masks/masks.js')).Masks(documents, settings) : undefined;
  const comparison = { documents, settings, workspace, masks };
  const plan = hasPages ? await planPages(comparison) : NO_PAGES;

  const results: PageResult[] = [];
  for await (const result of judgePages(plan, comparison)) {
    results.push(result);
    onPage?.(result, plan.pairs.length);
    workspace.signal.throwIfAborted();
  }
  const notes =
    results.length < plan.pairs.length
      ? [`Stopped at the first failure: ${plan.pairs.length - results.length} of the pages were not judged.`]
      : ((await masks?.unused(plan.chosen)) ?? []);
  const hasFailed = firstLevel([...plan.problems, ...results]) !== null;
  const structure = await checkSnapshots(comparison, opened.sources, hasFailed);
  const problems = [...plan.problems, ...(opened.problems ?? []), ...structure.problems];
  const { passed, level, summary } = summarise(results, problems);
  if (passed) await checkSomethingWasSeen(comparison, results);
  return {
    schema_version: SCHEMA_VERSION,
    tool_version: toolVersion(),
    poppler_version: poppler,
    ...mapSides((side) => documents[side].name),
    pages: documents.original.pages.length,
    page_counts: mapSides((side) => documents[side].pages.length),
    passed,
    level,
    parameters: parametersOf(settings, workspace.jobs),
    summary,
    results: await pictureNamedPages(results, structure.changes, comparison),
    problems,
    ...(plan.text ?? (await documentText(plan, results, settings))),
    structure_changes: structure.changes,
    notes: [...(opened.notes ?? []), ...notes, ...structure.notes],
    shard: markShard(settings.part, () => decisiveValues(settings)),
  };
}

/** Word files have their own structure, and the layout of the PDFs that were made of them. */
async function checkSnapshots(
  comparison: Comparison,
  sources: OpenPair['sources'],
  hasFailed: boolean,
): Promise<StructureResult> {
  if (!sources) return checkStructure(comparison, hasFailed);
  const { settings } = comparison;
  const ofSources: Settings = { ...settings, checks: ['structure'] };
  const structure = await checkStructure({ ...comparison, documents: sources, settings: ofSources }, hasFailed);
  if (!settings.checks.includes('layout')) return structure;
  const ofPages: Settings = { ...settings, checks: ['layout'], accessibilityOnly: false };
  const layout = await checkStructure({ ...comparison, settings: ofPages }, hasFailed);
  return {
    changes: [...structure.changes, ...layout.changes],
    problems: [...structure.problems, ...layout.problems],
    notes: [...new Set([...structure.notes, ...layout.notes])],
  };
}

async function documentText(plan: Plan, results: PageResult[], settings: Settings): Promise<DocumentText> {
  const withPictures = wantsPictures(settings);
  const isEdited = (result: PageResult): boolean =>
    result.text_changes.some(({ fails }) => fails) || result.pairing === 'inserted' || result.pairing === 'removed';
  const isWanted = results.some((result) => result.in_flow || (withPictures && isEdited(result)));
  const followed = isWanted && settings.checks.includes('text') ? await plan.flow() : undefined;
  if (!followed) return { document_text_changes: [] };
  return (await import('./flow.js')).textOfResults(followed.flow, plan.chosen, results, withPictures);
}

function parametersOf(settings: Settings, jobs: number): Parameters {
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

async function checkSomethingWasSeen({ documents, settings }: Comparison, results: PageResult[]): Promise<void> {
  if (settings.checks.includes('pixels') || !settings.checks.includes('text') || results.length === 0) return;
  for (const side of SIDES) {
    const pages = results.flatMap((result) => result[`${side}_page`] ?? []);
    for await (const { words } of readWords(documents[side], pages)) if (words.length > 0) return;
  }
  const names = SIDES.map((side) => quote(documents[side].name)).join(' and ');
  throw new CompareError('nothing-to-compare', `${names} have no text to compare; add pixels to --checks.`);
}
