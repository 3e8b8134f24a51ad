import { existsSync, lstatSync, readdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Settings } from '../model/settings.js';
import { SIDES, type Side } from '../model/sides.js';
import { signPng, writerOf } from '../raster/png.js';
import { placeBelow, pruneEmpty } from '../runtime/inside.js';
import { checkNoDocument } from '../runtime/older-files.js';
import { checkNotInput, writeWhole } from '../runtime/safe-write.js';

/** The files of one page under `--save-failures`. */
export const FAILURE_FILES = { difference: 'diff-amplified.png', ssimMap: 'ssim-map.png', regions: 'regions.png' };

/** A higher number in a file's name is more often a year than a page. */
const LIKELY_PAGES = 999;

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

/** Writes an image so that a later run knows it for its own, and never over somebody else's. */
export async function writeImage(path: string, png: Uint8Array): Promise<void> {
  if (writerOf(path) !== 'signed') checkNoDocument(path);
  await writeWhole(placeBelow(dirname(path), basename(path)), signPng(png));
}

/** Removes the images of an earlier run, which would pass for this one's, and refuses others that are in the way. */
export function clearOlderImages(
  { saveFailures, keepRendered }: Pick<Settings, 'saveFailures' | 'keepRendered'>,
  inputs: string[],
): void {
  const rendered = entriesOf(keepRendered, /^(original|candidate)-\d{4,}\.png$/);
  const folders = entriesOf(saveFailures, /^page-\d{4,}$/).filter((path) => lstatSync(path).isDirectory());
  const failures = folders.flatMap((folder) => Object.values(FAILURE_FILES).map((name) => join(folder, name)));
  const all = [...rendered, ...failures];
  for (const path of all) checkNotInput(path, inputs);
  const own = [
    ...all.filter((path) => writerOf(path) === 'signed'),
    ...failures.filter((path) => writerOf(path) === 'encodePng'),
    ...unsignedRenders(rendered),
  ];
  for (const path of own) rmSync(path, { force: true });
  for (const folder of folders) pruneEmpty(dirname(folder), basename(folder));
  for (const path of all) if (pageOf(path) <= LIKELY_PAGES) checkNoDocument(path);
}

/** Version 0.1.0 kept pages as Poppler wrote them. Anyone can have such a file, so they count only as a whole set. */
function unsignedRenders(paths: string[]): string[] {
  const lastPage = Math.max(LIKELY_PAGES, paths.length);
  const drawn = paths.filter((path) => pageOf(path) <= lastPage && writerOf(path) === 'poppler');
  return SIDES.every((side) => drawn.some((path) => basename(path).startsWith(side))) ? drawn : [];
}

/** The last number in the path. */
function pageOf(path: string): number {
  return Number(/(\d+)\D*$/.exec(path)?.[1]);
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
