import { AssertionError } from 'node:assert';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { PdfSource } from '../model/input.js';
import { isCi, match } from './client.js';
import type { PdfSnapshotOptions } from './matcher.js';
import type { Extension } from './names.js';

export interface AssertSnapshotOptions extends PdfSnapshotOptions {
  /** Replace a snapshot that does not match. The default is set by UPDATE_SNAPSHOTS=1 or --test-update-snapshots. */
  update?: boolean;
}

/** Rejects with an AssertionError unless the PDF matches the one at `snapshot`, which is written if missing outside CI. */
export function assertPdfSnapshot(
  received: PdfSource,
  snapshot: string | URL,
  options: AssertSnapshotOptions = {},
): Promise<void> {
  return assertSnapshot('pdf', received, snapshot, options);
}

/** The same for a Word file. */
export function assertDocxSnapshot(
  received: PdfSource,
  snapshot: string | URL,
  options: AssertSnapshotOptions = {},
): Promise<void> {
  return assertSnapshot('docx', received, snapshot, options);
}

async function assertSnapshot(
  extension: Extension,
  received: PdfSource,
  snapshot: string | URL,
  { update = isUpdating(), ...options }: AssertSnapshotOptions,
): Promise<void> {
  const path = typeof snapshot === 'string' ? resolve(snapshot) : fileURLToPath(snapshot.href);
  const result = await match(received, {
    snapshot: path,
    extension,
    leftovers: path.replace(/\.(pdf|docx)$/i, ''),
    update: update ? 'changed' : isCi() ? 'none' : 'missing',
    approval: 'run the tests with UPDATE_SNAPSHOTS=1',
    options,
  });
  if (result.outcome === 'unmatched') throw new AssertionError({ message: result.message });
}

function isUpdating(): boolean {
  return process.env.UPDATE_SNAPSHOTS === '1' || process.execArgv.includes('--test-update-snapshots');
}
