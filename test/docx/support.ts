import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { snapshotOf } from '../../src/document/docx/snapshot/sections.js';
import { zip } from './build.js';
import { SAMPLE } from './sample.js';

/** Of a Word file's parts, or of its bytes. */
export async function snapshot(file, options = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'word-'));
  const path = join(folder, 'a.docx');
  writeFileSync(path, Buffer.isBuffer(file) ? file : zip(file, 0));
  try {
    return await snapshotOf({ name: 'a.docx', path }, { ignoreSections: [], ignoreText: [], ...options });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The sample with a replacement made in the first part where it applies. */
export function edited(from, to, parts = SAMPLE) {
  for (const [name, data] of Object.entries(parts)) {
    if (typeof data === 'string' && data.replace(from, to) !== data)
      return { ...parts, [name]: data.replace(from, to) };
  }
  throw new Error(`The sample lacks ${from}`);
}

/** `change` gets the text of each XML part. */
export function rewritten(change, parts = SAMPLE) {
  return Object.fromEntries(
    Object.entries(parts).map(([name, data]) => [name, typeof data === 'string' ? change(data) : data]),
  );
}
