import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Configuration } from '../config/configure.js';
import { isWordName } from '../document/kind.js';
import { popplerVersion } from '../document/pdf/poppler/installed.js';
import { CompareError } from '../model/errors.js';
import type { NamedSource } from '../model/input.js';
import { plural } from '../model/printable.js';
import { SCHEMA_VERSION, type Shard } from '../model/report.js';
import type { Settings } from '../model/settings.js';
import type { Side } from '../model/sides.js';
import type { FileResult, SuiteHooks, SuiteReport } from '../model/suite.js';
import { decisiveValues, markShard } from '../run/shard.js';
import { toolVersion } from '../runtime/package.js';
import { explainFullDisk } from '../runtime/safe-write.js';
import type { Workspace } from '../runtime/workspace.js';
import { argumentsOf } from './baseline/arguments.js';
import { withChanges } from './changes/changes.js';
import { withFirstPage } from './first-page.js';
import { clearImageFolders, imageFoldersOf } from './image-folders.js';
import { type Outcome, plain, summariseFiles, wholeRunNotes } from './results.js';

export const MISSPELT = 'its name is not valid UTF-8; rename it';

/** Those that wait together are converted by one start of LibreOffice. */
const WORD_FILES_AT_ONCE = 100;

/** A command over many files, with its files listed and no work done yet. */
export interface Suite extends Pick<SuiteReport, 'command' | 'original' | 'candidate' | 'notes'> {
  /** The files that are there, sorted. */
  names: string[];
  /** The files that were there. */
  gone: string[];
  /** Files and folders that no output may replace. */
  inputs: string[];
  /** A folder that no output may enter. */
  baseline?: string;
  /** The command's own options on which a verdict depends. */
  decisive?: unknown;
  /** A file that only one side has, if it does not lie below that side's folder. */
  sourceOn?(side: Side, job: FileJob): Promise<NamedSource>;
  /** Its own options that an approval must repeat. */
  repeated?: Record<string, unknown>;
  judge(job: FileJob): Promise<Outcome>;
  /** Called with the result, while the workspace's files still exist. */
  finish?(report: SuiteReport): Promise<void>;
}

export interface FileJob {
  name: string;
  settings: Settings;
  workspace: Workspace;
}

/** Judges this shard's files, a few at a time, and reports them in name order. */
export async function runSuite(
  suite: Suite,
  configuration: Configuration,
  workspace: Workspace,
  { onFile }: Pick<SuiteHooks, 'onFile'> = {},
): Promise<SuiteReport> {
  const { part, failFast, maxPages } = configuration.settings;
  const settingsFor = (name: string): Settings => ({ ...configuration.settingsFor(name), part: null, maxPages });
  const poppler = await popplerVersion().catch((error: unknown) => {
    // The structure of Word files needs none.
    if (suite.names.every(isWordName)) return '';
    throw error;
  });
  const names = shareOf(suite, part);
  const mine = new Set(names);
  clearImageFolders(configuration.settings, new Set(suite.names.filter((name) => !mine.has(name))));

  const stop = new AbortController();
  const stoppable = { ...workspace, signal: AbortSignal.any([workspace.signal, stop.signal]) };
  setMaxListeners(0, stoppable.signal);
  // Enough files to keep every slot busy while some wait for the object reader.
  const limit = pLimit(2 * workspace.jobs);
  const wordLimit = pLimit(WORD_FILES_AT_ONCE);
  const pending = names.map((name) =>
    (isWordName(name) ? wordLimit : limit)(() =>
      judgeFile(suite, { name, settings: settingsFor(name), workspace: stoppable }),
    ),
  );
  const settled = Promise.allSettled(pending);
  const files: FileResult[] = [];
  try {
    for (const next of pending) {
      const file = await next;
      files.push(file);
      onFile?.(file, names.length);
      if (failFast && file.verdict === 'FAIL') break;
    }
  } finally {
    stop.abort();
    await settled;
  }
  workspace.signal.throwIfAborted();

  const left = names.length - files.length;
  const work = (): unknown => [suite.decisive, suite.names.map((name) => [name, decisiveValues(settingsFor(name))])];
  const report = withChanges<SuiteReport>({
    schema_version: SCHEMA_VERSION,
    tool_version: toolVersion(),
    poppler_version: poppler,
    command: suite.command,
    original: suite.original,
    candidate: suite.candidate,
    ...summariseFiles(suite.command, files, part),
    files,
    notes: [
      ...suite.notes,
      ...(left > 0 ? [`Stopped at the first failure, with ${plural(left, 'file')} to go.`] : []),
      ...wholeRunNotes(files, part),
    ],
    shard: markShard(part, work),
    unjudged: { files: left, pages: 0 },
    ...(suite.repeated && { arguments: argumentsOf(configuration, suite.repeated) }),
  });
  await suite.finish?.(report);
  return report;
}

/** Files are dealt in turn. Those that are gone cost nothing, and must not move the others: the first shard has them. */
function shareOf({ names, gone }: Suite, part: Shard | null): string[] {
  const { index, count } = part ?? { index: 1, count: 1 };
  return [...names.filter((_, place) => place % count === index - 1), ...(index === 1 ? gone : [])].sort();
}

/** Only what would go wrong for every file ends the run. */
async function judgeFile(suite: Suite, job: FileJob): Promise<FileResult> {
  const { name, settings, workspace } = job;
  workspace.signal.throwIfAborted();
  try {
    const outcome = await suite.judge({ ...job, settings: { ...settings, ...imageFoldersOf(name, settings) } });
    const sourceOn = async (side: Side): Promise<NamedSource> =>
      suite.sourceOn?.(side, job) ?? { name, source: join(suite[side] ?? '', name) };
    return await withFirstPage({ name, ...outcome }, sourceOn, job);
  } catch (cause) {
    workspace.signal.throwIfAborted();
    const error = explainFullDisk(cause);
    if (!(error instanceof CompareError)) return { name, ...plain('ERROR', `it failed unexpectedly (${error})`) };
    if (['bad-option', 'poppler-missing', 'libreoffice-missing'].includes(error.code)) throw error;
    const misspelt = error.code === 'missing-file' && name.includes('\ufffd');
    return { name, ...plain('ERROR', misspelt ? MISSPELT : error.message) };
  }
}
