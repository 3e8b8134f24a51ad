import type { Configuration } from '../config/configure.js';
import { CompareError } from '../model/errors.js';
import { flagOf } from '../model/options.js';
import { quote } from '../model/printable.js';
import type { Settings } from '../model/settings.js';
import type { AnyReport, SuiteHooks, SuiteReport, SuiteValues } from '../model/suite.js';
import { withoutImages } from '../report/images.js';
import { OUTPUTS, prepareOutputs, writeReports } from '../report/write.js';
import { isInside } from '../runtime/inside.js';
import { withWorkspace } from '../runtime/workspace.js';
import { chooseFiles } from '../suite/choice.js';
import { runSuite, type Suite } from '../suite/run.js';

export type Plan = (settings: Settings) => Suite | Promise<Suite>;

export interface RunHooks extends SuiteHooks {
  /** Called when the result is known and before any report is written. */
  onReport?: (report: AnyReport) => void;
}

/** Runs a command over many files and writes the reports, for the library and the command line alike. */
export async function runWithReports(
  plan: Plan,
  configuration: Configuration,
  { maxPages, manifest }: SuiteValues,
  { signal, onFile, onReport }: RunHooks,
): Promise<SuiteReport> {
  const settings = { ...configuration.settings, maxPages };
  const suite = await plan(settings);
  if (suite.baseline !== undefined) checkOutside(settings, suite.baseline);
  prepareOutputs(settings, [...suite.inputs, ...[manifest, settings.config].filter((path) => path !== undefined)]);
  if (manifest !== undefined) await verify(suite, manifest, settings, signal);
  return withWorkspace({ jobs: settings.jobs, signal }, async (workspace) => {
    const report = await runSuite(suite, { ...configuration, settings }, workspace, { onFile });
    onReport?.(report);
    await writeReports(report, settings);
    return withoutImages(report);
  });
}

function checkOutside(settings: Settings, baseline: string): void {
  for (const name of OUTPUTS) {
    const path = settings[name];
    if (path === undefined || !isInside(path, baseline)) continue;
    const cause = `${flagOf(name)} ${quote(path)} lies in the baseline ${quote(baseline)}`;
    throw new CompareError('unwritable-output', `${cause}; choose a path outside it.`);
  }
}

/** Of two folders, the original is the one that is meant to stay as it is. */
async function verify(
  { command, original, candidate }: Suite,
  manifest: string,
  settings: Settings,
  signal?: AbortSignal,
): Promise<void> {
  const { requirePinned } = await import('../suite/manifest/verify.js');
  const corpus = (command === 'folders' && original) || candidate;
  await requirePinned(corpus, manifest, {
    choice: chooseFiles(settings),
    leaveOut: [original ?? candidate, candidate],
    signal,
  });
}
