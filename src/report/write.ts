import { CompareError } from '../model/errors.js';
import { flagOf } from '../model/options.js';
import { quote } from '../model/printable.js';
import type { Settings } from '../model/settings.js';
import type { AnyReport } from '../model/suite.js';
import { checkWritableFile, checkWritableFolder, followLinks, removeOlder, writeWhole } from '../runtime/safe-write.js';
import { withoutImages } from './images.js';
import { clearShardImages, keepShardImages } from './shard-images.js';

type Format = 'json' | 'html' | 'junit' | 'markdown' | 'diffPdf';

export type Outputs = Pick<Settings, Format | 'saveFailures' | 'keepRendered'>;

const FORMATS: Record<Format, (report: AnyReport, path: string) => Promise<string | Uint8Array>> = {
  json: async (report, path) => {
    const stored = report.shard ? await keepShardImages(report, path) : withoutImages(report);
    return `${JSON.stringify(stored, null, 2)}\n`;
  },
  junit: async (report) => (await import('./junit.js')).renderJunit(report),
  markdown: async (report) => (await import('./markdown.js')).renderMarkdown(report),
  html: async (report) => (await import('./html/html.js')).renderHtml(report),
  diffPdf: async (report) => (await import('./diff-pdf/diff-pdf.js')).renderDiffPdf(report),
};

/** Before the work: refuses paths that cannot or must not be written, and removes the reports of an earlier run. */
export function prepareOutputs(outputs: Outputs, inputPaths: readonly string[]): void {
  const errors: unknown[] = [];
  // One bad path must not leave an older report at another, where it would pass for this run's.
  for (const { format, path } of requested(outputs)) {
    try {
      checkWritableFile(path, inputPaths);
      removeOlder(path);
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
    await writeWhole(path, await FORMATS[format](report, path));
  }
}

function requested(outputs: Outputs): { format: Format; path: string }[] {
  return (Object.keys(FORMATS) as Format[]).flatMap((format) => {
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
    const target = followLinks(path);
    const owner = owners.get(target);
    if (owner) {
      const message = `${flagOf(owner)} and ${flagOf(format)} both name ${quote(path)}; give each its own path.`;
      throw new CompareError('bad-option', message);
    }
    owners.set(target, format);
  }
}
