import { createWriteStream } from 'node:fs';
import { dirname, relative } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Configuration } from '../config/configure.js';
import type { CompareHooks } from '../model/hooks.js';
import type { NamedSource } from '../model/input.js';
import type { Report } from '../model/report.js';
import type { Settings } from '../model/settings.js';
import { awaitSides, type Pair } from '../model/sides.js';
import { withoutImages } from '../report/images.js';
import { type Outputs, prepareOutputs, writeReports } from '../report/write.js';
import { compareDocuments } from '../run/documents.js';
import { type Workspace, withWorkspace } from '../runtime/workspace.js';
import { withChanges } from '../suite/changes/changes.js';

/** One side of a comparison. A stream's `path` only keeps outputs off the file behind it. */
export type Input = NamedSource | { name: string; path: string; stream: Readable };

export interface PairHooks extends CompareHooks {
  /** Called when the result is known and before any report is written. It returns the reports to write. */
  onReport?: (report: Report, settings: Settings) => Outputs;
}

/** Compares two PDFs and writes the reports, for the library and the command line alike. */
export async function comparePair(
  inputs: Pair<Input>,
  configuration: Configuration,
  hooks: PairHooks,
): Promise<Report> {
  const paths = Object.values(inputs).flatMap(pathOf);
  const { config } = configuration.settings;
  const names = config === undefined ? [] : paths.map((path) => relative(dirname(config), path));
  const settings = configuration.settingsFor(...names);
  prepareOutputs(settings, config === undefined ? paths : [...paths, config]);
  return withWorkspace({ jobs: settings.jobs, signal: hooks.signal }, async (workspace) => {
    const sources = await awaitSides((side) => toSource(inputs[side], workspace));
    const report = withChanges(await compareDocuments(sources, settings, workspace, hooks));
    workspace.signal.throwIfAborted();
    await writeReports(report, hooks.onReport?.(report, settings) ?? settings);
    return withoutImages(report);
  });
}

export async function toSource(input: Input, workspace: Workspace): Promise<NamedSource> {
  if ('source' in input) return input;
  const source = workspace.tempPath('stream.pdf');
  await pipeline(input.stream, createWriteStream(source), { signal: workspace.signal });
  return { name: input.name, source };
}

function pathOf(input: Input): string[] {
  if ('path' in input) return [input.path];
  return typeof input.source === 'string' ? [input.source] : [];
}
