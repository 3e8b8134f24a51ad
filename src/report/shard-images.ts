import { existsSync, readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { AnyReport } from '../model/suite.js';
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

/** Removes the images that an earlier shard kept for this path, and nothing else. */
export function clearShardImages(jsonPath: string): void {
  const folder = folderOf(jsonPath);
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return;
  for (const name of readdirSync(folder)) {
    if (OWN_NAME.test(name)) removeOlder(join(folder, name));
  }
}

function folderOf(jsonPath: string): string {
  return `${jsonPath}.images`;
}
