import { existsSync, lstatSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '../model/settings.js';
import type { Side } from '../model/sides.js';
import { checkNotInput } from '../runtime/safe-write.js';

/** The files of one page under `--save-failures`. */
export const FAILURE_FILES = { difference: 'diff-amplified.png', ssimMap: 'ssim-map.png', regions: 'regions.png' };

/** Whether a report shows the pages that did not pass. */
export function wantsPictures({ html, diffPdf, shard }: Settings): boolean {
  return (html ?? diffPdf ?? shard) !== undefined;
}

export function failureFolder(folder: string, page: number): string {
  return join(folder, `page-${padded(page)}`);
}

export function renderedPath(folder: string, side: Side, page: number): string {
  return join(folder, `${side}-${padded(page)}.png`);
}

/** Removes the images of an earlier run, which would pass for this one's, and nothing else. */
export function clearOlderImages(
  { saveFailures, keepRendered }: Pick<Settings, 'saveFailures' | 'keepRendered'>,
  inputs: string[],
): void {
  const remove = (path: string): void => {
    checkNotInput(path, inputs);
    if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === false) rmSync(path);
  };
  for (const path of entriesOf(keepRendered, /^(original|candidate)-\d{4,}\.png$/)) remove(path);
  for (const folder of entriesOf(saveFailures, /^page-\d{4,}$/)) {
    if (!lstatSync(folder).isDirectory()) continue;
    for (const name of Object.values(FAILURE_FILES)) remove(join(folder, name));
    if (readdirSync(folder).length === 0) rmdirSync(folder);
  }
}

function entriesOf(folder: string | undefined, pattern: RegExp): string[] {
  if (folder === undefined || !existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));
}

function padded(page: number): string {
  return String(page).padStart(4, '0');
}
