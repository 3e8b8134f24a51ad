import { existsSync, readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { AnyReport } from '../model/suite.js';
import { writerOf } from '../raster/png.js';
import { checkNoDocument } from '../runtime/older-files.js';
import { removeOlder, writeWhole } from '../runtime/safe-write.js';
import { mapImages } from './images.js';

const OWN_NAME = /^shard-image-\d+\.png$/;

/** Copies a shard's images beside its JSON, for `merge`, and gives the report with their relative paths. */
export async function keepShardImages(report: AnyReport, jsonPath: string): Promise<AnyReport> {
  const copies = new Map<string, string>();
  const stored = mapImages(report, (path) => {
    const copy = copies.get(path) ?? `${basename(folderOf(jsonPath))}/shard-image-${copies.size + 1}.png`;
    copies.set(path, copy);
    return copy;
  });
  for (const [path, copy] of copies) await writeWhole(join(dirname(jsonPath), copy), await readFile(path));
  return stored;
}

/** Removes the images that an earlier shard kept for this path, and refuses others that are in the way. */
export function clearShardImages(jsonPath: string): void {
  const folder = folderOf(jsonPath);
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return;
  for (const name of readdirSync(folder).filter((each) => OWN_NAME.test(each))) {
    const path = join(folder, name);
    if (writerOf(path)) removeOlder(path);
    else checkNoDocument(path);
  }
}

function folderOf(jsonPath: string): string {
  return `${jsonPath}.images`;
}
