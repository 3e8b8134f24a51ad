import { existsSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { comparePair } from '../api/compare-pair.js';
import { type Configuration, configure } from '../config/configure.js';
import { comparePdfs } from '../index.js';
import { CompareError } from '../model/errors.js';
import type { OptionValues } from '../model/options.js';
import { printable } from '../model/printable.js';
import type { Report } from '../model/report.js';
import { REPORTS } from '../report/formats.js';
import { summaryLine } from '../report/summary.js';
import { failureLines } from '../report/terminal.js';
import { prepareOutputs } from '../report/write.js';
import { checkNoDocument } from '../runtime/older-files.js';
import { writeWhole } from '../runtime/safe-write.js';
import { isPdfName } from '../suite/choice.js';
import { namingOptions } from './advice.js';
import { keepReceived, removeLeftovers, reviewPath } from './leftovers.js';

/** Which snapshots a run may write. `changed` includes the missing ones. */
export type UpdateMode = 'none' | 'missing' | 'changed';

export interface SnapshotJob {
  received: string | Uint8Array;
  snapshot: string;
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

/** Compares a PDF with its snapshot, and writes the snapshot if it may and must. */
export async function matchSnapshot(job: SnapshotJob): Promise<SnapshotResult> {
  try {
    return await compareOrApprove(job);
  } catch (error) {
    throw error instanceof CompareError ? new CompareError(error.code, namingOptions(error.message)) : error;
  }
}

async function compareOrApprove(job: SnapshotJob): Promise<SnapshotResult> {
  const { received, snapshot, update, options } = job;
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
    return { outcome: 'unmatched', message: `${problem}\nTo approve the PDF, ${job.approval}, and commit the file.` };
  }
  const report = await comparePdfs(snapshot, received, options).catch((error: unknown) => {
    // A damaged snapshot is replaced; if the fault is the received PDF's, approving it fails in turn.
    if (update !== 'changed' || !(error instanceof CompareError) || error.code === 'unwritable-output') throw error;
    if (!isPdfName(snapshot)) checkNoDocument(snapshot);
  });
  if (report?.passed) return { outcome: 'matched' };
  if (!report || update === 'changed') return approve(job, configuration, 'updated');

  // Comparing again only after a failure keeps a passing test from writing anything.
  const review = options.html ?? reviewPath(job.leftovers);
  const shown = options.html ? report : await comparePdfs(snapshot, received, { ...options, html: review });
  const kept = await keepReceived(job.leftovers, extname(snapshot) || '.pdf', bytesOf(received));
  const lines = [
    `The PDF does not match its snapshot ${printable(snapshot)}`,
    ...explain(shown, configuration.settings.verbose),
    `Review it in ${printable(review)}`,
    `The received PDF is ${printable(kept)}`,
    `To approve it, ${job.approval}.`,
  ];
  return { outcome: 'unmatched', message: lines.join('\n'), review, kept };
}

/** A PDF that cannot be drawn in full would match itself for ever, unseen, so it is no snapshot. */
async function approve(
  { received, snapshot }: SnapshotJob,
  { settings, settingsFor }: Configuration,
  outcome: 'added' | 'updated',
): Promise<SnapshotResult> {
  const pdf = { name: typeof received === 'string' ? received : '<received bytes>', source: received };
  // A report of the PDF against itself would say that it passed.
  const drawAll: Configuration = {
    settings,
    settingsFor: (...names) => ({ ...settingsFor(...names), ...NO_REPORTS, renderAll: true }),
  };
  const report = await comparePair({ original: pdf, candidate: pdf }, drawAll, {});
  if (!report.passed) {
    const problem = `The PDF was not written to ${printable(snapshot)}, since it cannot be checked in full.`;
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
