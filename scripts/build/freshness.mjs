import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../setup/run.mjs';

const FOLDERS = ['assembly', 'scripts', 'src'];
const FILES = ['asconfig.json', 'package.json', 'package-lock.json', 'tsconfig.json'];
const STAMP = join(ROOT, 'dist/.sources');

/** A digest of everything that the build reads. */
export function digestSources() {
  const below = (folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name));
  const hash = createHash('sha256');
  for (const name of [...FILES, ...FOLDERS.flatMap(below)].sort()) {
    const path = join(ROOT, name);
    if (statSync(path).isFile()) hash.update(`${name}\0`).update(readFileSync(path));
  }
  return hash.digest('hex');
}

export function isBuilt() {
  return existsSync(STAMP) && readFileSync(STAMP, 'utf8') === digestSources();
}

export function markBuilt(digest) {
  writeFileSync(STAMP, digest);
}
