// What a failure leaves to look at: its report, and the document that the test received.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { removeOlderReport } from '../report/write.js';
import { removeOlder, writeWhole } from '../runtime/safe-write.js';
import { shortHash } from './names.js';

const RECEIVED = /^(.*)\.received-([0-9a-f]{8})\.\w+$/s;

/** `stem` is a path without an extension, here and below. */
export function reviewPath(stem: string): string {
  return `${stem}.diff.html`;
}

/** The name holds a hash of the content, by which the copy is later told from a file of the user's. */
export async function keepReceived(stem: string, extension: string, bytes: Uint8Array): Promise<string> {
  const path = `${stem}.received-${shortHash(bytes)}${extension}`;
  await writeWhole(path, bytes);
  return path;
}

export function removeLeftovers(stem: string, inputPaths: readonly string[] = []): void {
  removeOlderReport(reviewPath(stem));
  const [folder, own] = [dirname(stem), basename(stem)];
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const [, of, hash] = RECEIVED.exec(name) ?? [];
    if (of !== own) continue;
    const path = join(folder, name);
    if (!inputPaths.includes(path) && shortHash(readFileSync(path)) === hash) removeOlder(path);
  }
}
