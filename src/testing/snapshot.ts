import { existsSync, readFileSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { comparePair } from '../api/compare-pair.js';
import { type Configuration, configure } from '../config/configure.js';
import { startsAsWord } from '../document/kind.js';
import { comparePdfs } from '../index.js';
import { CompareError } from '../model/errors.js';
import type { OptionValues } from '../model/options.js';
import { printable } from '../model/printable.js';
import type { Report } from '../model/report.js';
import { REPORTS } from '../report/formats.js';
import { summaryLine } from '../report/summary.js';
import { failureLines } from '../report/terminal.js';
import { prepareOutputs } from '../report/write.js';
import { readHead } from '../runtime/bytes.js';
import { checkNoDocument } from '../runtime/older-files.js';
import { writeWhole } from '../runtime/safe-write.js';
import { namingOptions } from './advice.js';
import { keepReceived, removeLeftovers, reviewPath } from './leftovers.js';
import { type Extension, KINDS } from './names.js';

/** Which snapshots a run may write. `changed` includes the missing ones. */
export type UpdateMode = 'none' | 'missing' | 'changed';

export interface SnapshotJob {
  received: string | Uint8Array;
  snapshot: string;
  /** The kind of document that the test expects. */
  extension: Extension;
  /** Where a failure's report and received document go: a path without an extension. */
  leftovers: string;
  update: UpdateMode;
  /** The end of the sentence "To approve it, …". */
  approval: string;
  options: OptionValues;
}

export type SnapshotResult =
  | { outcome: 'matched' | 'added' | 'updated' }
  | { outcome: 'unmatched'; message: string; review?: string; kept?: string };

const NO_REPORTS = Object.fromEntries(REPORTS.map((name) => [name, undefined]));

/** Compares a document with its snapshot, and writes the snapshot if it may and must. */
export async function matchSnapshot(job: SnapshotJob): Promise<SnapshotResult> {
  try {
    return await compareOrApprove(job);
  } catch (error) {
    throw error instanceof CompareError ? new CompareError(error.code, namingOptions(error.message)) : error;
  }
}

async function compareOrApprove(job: SnapshotJob): Promise<SnapshotResult> {
  const { received, snapshot, update, options } = job;
  const { noun } = KINDS[job.extension];
  checkKind(job);
  const inputPaths = typeof received === 'string' ? [snapshot, received] : [snapshot];
  removeLeftovers(job.leftovers, inputPaths);
  const configuration = await configure(options, String);
  prepareOutputs(configuration.settings, inputPaths);
  if (configuration.settings.part) {
    const mend = 'take "shard" out of its options and config file, and let the test runner share out the tests';
    throw new CompareError('bad-option', `A snapshot must be compared whole; ${mend}.`);
  }
  if (!existsSync(snapshot)) {
    if (update !== 'none') return approve(job, configuration, 'added');
    const problem = `The snapshot ${printable(snapshot)} is missing, and this run writes none, as in CI.`;
    return {
      outcome: 'unmatched',
      message: `${problem}\nTo approve the ${noun}, ${job.approval}, and commit the file.`,
    };
  }
  const report = await comparePdfs(snapshot, received, options).catch((error: unknown) => {
    // A damaged snapshot is replaced; if the fault is the received one's, approving it fails in turn.
    if (update !== 'changed' || !(error instanceof CompareError) || error.code === 'unwritable-output') throw error;
    if (extname(snapshot).toLowerCase() !== `.${job.extension}`) checkNoDocument(snapshot);
  });
  if (report?.passed) return { outcome: 'matched' };
  if (!report || update === 'changed') return approve(job, configuration, 'updated');

  // Comparing again only after a failure keeps a passing test from writing anything.
  const review = options.html ?? reviewPath(job.leftovers);
  const shown = options.html ? report : await comparePdfs(snapshot, received, { ...options, html: review });
  const kept = await keepReceived(job.leftovers, extname(snapshot) || `.${job.extension}`, bytesOf(received));
  const lines = [
    `The ${noun} does not match its snapshot ${printable(snapshot)}`,
    ...explain(shown, configuration.settings.verbose),
    `Review it in ${printable(review)}`,
    `The received ${noun} is ${printable(kept)}`,
    `To approve it, ${job.approval}.`,
  ];
  return { outcome: 'unmatched', message: lines.join('\n'), review, kept };
}

/** A snapshot's extension must not lie about it. What is of neither kind is refused when it is opened. */
function checkKind({ received, extension }: SnapshotJob): void {
  if (typeof received === 'string' && !statSync(received, { throwIfNoEntry: false })?.isFile()) return;
  const head = typeof received === 'string' ? readHead(received, 8) : Buffer.from(received.subarray(0, 8));
  const isOther = extension === 'pdf' ? startsAsWord(head) : head.includes('%PDF-');
  if (!isOther) return;
  const [expected, other] = [KINDS[extension], KINDS[extension === 'pdf' ? 'docx' : 'pdf']];
  throw new CompareError(
    'not-a-pdf',
    `The test received no ${expected.noun}; for a ${other.noun}, use ${other.matcher}.`,
  );
}

/** A document that cannot be seen in full would match itself for ever, unseen, so it is no snapshot. */
async function approve(
  { received, snapshot, extension }: SnapshotJob,
  { settings, settingsFor }: Configuration,
  outcome: 'added' | 'updated',
): Promise<SnapshotResult> {
  const source = { name: typeof received === 'string' ? received : '<received bytes>', source: received };
  // A report of the document against itself would say that it passed.
  const drawAll: Configuration = {
    settings,
    settingsFor: (...names) => ({ ...settingsFor(...names), ...NO_REPORTS, renderAll: true }),
  };
  const report = await comparePair({ original: source, candidate: source }, drawAll, {});
  if (!report.passed) {
    const problem = `The ${KINDS[extension].noun} was not written to ${printable(snapshot)}, since it cannot be checked in full.`;
    return { outcome: 'unmatched', message: [problem, ...explain(report)].join('\n') };
  }
  await writeWhole(snapshot, bytesOf(received));
  return { outcome };
}

function bytesOf(received: string | Uint8Array): Uint8Array {
  return typeof received === 'string' ? readFileSync(received) : received;
}

function explain(report: Report, verbose = false): string[] {
  return ['', ...failureLines(report, { colour: false, quiet: true, verbose }), summaryLine(report), ''].map(
    namingOptions,
  );
}
