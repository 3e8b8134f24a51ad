import { configure } from '../config/configure.js';
import type { OptionSpec, OptionValues } from '../model/options.js';
import { checkValue } from '../model/settings.js';
import {
  type AnyReport,
  BASELINE_OPTIONS,
  type BaselineValues,
  SUITE_OPTIONS,
  type SuiteHooks,
  type SuiteReport,
  type SuiteValues,
  UPDATE_OPTIONS,
  type UpdateValues,
} from '../model/suite.js';
import type { ReportName } from '../report/formats.js';
import type { Plan } from './run-suite.js';

export interface SuiteOptions extends OptionValues, SuiteValues, SuiteHooks {}

export interface BaselineOptions extends SuiteOptions, BaselineValues {}

export interface UpdateOptions extends BaselineOptions, UpdateValues {
  /** Only these files or folders of the corpus. */
  files?: readonly string[];
}

export interface RevisionOptions extends Omit<SuiteOptions, 'manifest'> {
  /** Only these files or folders, as git takes them after `--`. */
  paths?: readonly string[];
  /** A folder of the repository, where `paths` start. The default is the working folder. */
  repository?: string;
}

export type MergeOptions = Pick<OptionValues, ReportName | 'config'>;

const PATH = BASELINE_OPTIONS.baseline;
const PATHS: OptionSpec = { ...PATH, type: 'texts', default: [] };

/** Compares the PDFs of two folders, paired by their paths below them. */
export async function compareFolders(
  original: string,
  candidate: string,
  options: SuiteOptions = {},
): Promise<SuiteReport> {
  checkValue('The original', PATH, original);
  checkValue('The candidate', PATH, candidate);
  return run(options, async (settings) =>
    (await import('../suite/folders.js')).planFolders({ original, candidate }, settings),
  );
}

/** Compares the PDFs that differ between two revisions, or between one (by default HEAD) and the working tree. */
export async function compareRevisions(
  revisions: readonly string[] = [],
  options: RevisionOptions = {},
): Promise<SuiteReport> {
  const { paths = [], repository = '.', ...others } = options;
  checkValue('The revisions', PATHS, revisions);
  checkGiven({ paths: PATHS, repository: PATH }, { paths, repository });
  const { planGit } = await import('../suite/git/plan.js');
  return run(others, (settings) => planGit({ revisions, paths, cwd: repository }, settings));
}

/** Draws every PDF of a folder. Only a crash or a hang of Poppler fails. */
export async function sweep(corpus: string, options: SuiteOptions = {}): Promise<SuiteReport> {
  checkValue('The corpus', PATH, corpus);
  return run(options, async (settings) => (await import('../suite/sweep.js')).planSweep(corpus, settings));
}

/** Compares the PDFs of a folder with what was approved. */
export async function checkBaseline(corpus: string, options: BaselineOptions): Promise<SuiteReport> {
  const [request, others] = splitBaseline(corpus, options);
  const { planCheck } = await import('../suite/baseline/check.js');
  return run(others, (settings) => planCheck({ ...request, settings }));
}

/** Approves the present state of the PDFs of a folder. */
export async function updateBaseline(corpus: string, options: UpdateOptions): Promise<SuiteReport> {
  const { files = [], accept, dryRun, ...rest } = { ...options };
  checkValue('files', PATHS, files);
  checkGiven(UPDATE_OPTIONS, { accept, dryRun });
  const [request, others] = splitBaseline(corpus, rest);
  const { planUpdate } = await import('../suite/baseline/update.js');
  return run(others, (settings) => planUpdate({ ...request, accept, dryRun, settings }, files));
}

/** Joins the JSON reports of all shards of one run. */
export async function mergeReports(paths: readonly string[], options: MergeOptions = {}): Promise<AnyReport> {
  checkValue('The reports', PATHS, paths);
  const { settings } = await configure(options, String);
  return (await import('./merge-files.js')).mergeFiles(paths, settings);
}

async function run(options: SuiteOptions, plan: Plan): Promise<SuiteReport> {
  const { onFile, signal, maxPages, manifest, ...values } = options;
  checkGiven(SUITE_OPTIONS, { maxPages, manifest });
  const configuration = await configure(values, String);
  const { runWithReports } = await import('./run-suite.js');
  return runWithReports(plan, configuration, { maxPages, manifest }, { onFile, signal });
}

function splitBaseline(corpus: string, options: BaselineOptions): [BaselineValues & { corpus: string }, SuiteOptions] {
  const { baseline, store, threshold, ...others } = { ...options };
  checkValue('The corpus', PATH, corpus);
  checkGiven(BASELINE_OPTIONS, { baseline: baseline ?? null, store, threshold });
  return [{ corpus, baseline, store, threshold }, others];
}

function checkGiven<Name extends string>(specs: Record<Name, OptionSpec>, values: Record<Name, unknown>): void {
  for (const name of Object.keys(specs) as Name[]) {
    if (values[name] !== undefined) checkValue(name, specs[name], values[name]);
  }
}
