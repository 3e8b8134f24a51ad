import { CompareError } from '../model/errors.js';
import { flagOf, STDOUT } from '../model/options.js';
import { quote } from '../model/printable.js';
import type { Settings } from '../model/settings.js';
import type { AnyReport } from '../model/suite.js';
import { checkNoDocument, olderText } from '../runtime/older-files.js';
import {
  checkNotInput,
  checkWritableFile,
  checkWritableFolder,
  followLinks,
  removeOlder,
  writeWhole,
} from '../runtime/safe-write.js';
import { FORMATS, REPORTS, type ReportName } from './formats.js';
import { clearShardImages } from './shard-images.js';

/** The options that name something to write. */
export const OUTPUTS = [...REPORTS, 'saveFailures', 'keepRendered'] as const;

export type Outputs = Pick<Settings, (typeof OUTPUTS)[number]>;

/** Before the work: refuses paths that cannot or must not be written, and removes the reports of an earlier run. */
export function prepareOutputs(outputs: Outputs, inputPaths: readonly string[]): void {
  const errors: unknown[] = [];
  // One bad path must not leave an older report at another, where it would pass for this run's.
  for (const { format, path } of requested(outputs)) {
    if (path === STDOUT) continue;
    try {
      checkWritableFile(path, inputPaths);
      removeOlderReport(path);
      checkNoDocument(path);
      if (format === 'json') clearShardImages(path);
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length > 0) throw errors[0];
  for (const folder of [outputs.saveFailures, outputs.keepRendered]) {
    if (folder !== undefined) checkWritableFolder(folder, inputPaths);
  }
  checkDistinct(outputs);
}

/** Writes every requested report. The images that `report` names must still exist. */
export async function writeReports(report: AnyReport, outputs: Outputs): Promise<void> {
  for (const { format, path } of requested(outputs)) {
    const content = await FORMATS[format].render(report, path);
    await (path === STDOUT ? new Promise((done) => process.stdout.write(content, done)) : writeWhole(path, content));
  }
}

/** Removes the file at `path` if it is a report of ours. */
export function removeOlderReport(path: string, inputPaths: readonly string[] = []): void {
  if (path === STDOUT) return;
  checkNotInput(path, inputPaths);
  const text = olderText(path);
  if (REPORTS.some((format) => FORMATS[format].signature.test(text))) removeOlder(path);
}

function requested(outputs: Outputs): { format: ReportName; path: string }[] {
  return REPORTS.flatMap((format) => {
    const path = outputs[format];
    return path === undefined ? [] : [{ format, path }];
  });
}

/** The two folders of images may be one, since their files' names differ. */
function checkDistinct(outputs: Outputs): void {
  const owners = new Map<string, string>();
  for (const name of ['saveFailures', 'keepRendered'] as const) {
    const folder = outputs[name];
    if (folder !== undefined) owners.set(followLinks(folder), name);
  }
  for (const { format, path } of requested(outputs)) {
    const target = path === STDOUT ? path : followLinks(path);
    const owner = owners.get(target);
    if (owner) {
      const message = `${flagOf(owner)} and ${flagOf(format)} both name ${quote(path)}; give each its own path.`;
      throw new CompareError('bad-option', message);
    }
    owners.set(target, format);
  }
}
