import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CompareError } from '../../model/errors.js';
import { quote } from '../../model/printable.js';
import type { ManifestFile } from '../../model/suite.js';
import type { Choice } from '../choice.js';
import { byName, checkFound, listFiles } from '../corpus.js';
import { hashFile, type PinnedFile, readManifest } from './format.js';

const NAMED_FILES = 20;

interface Scope {
  choice: Choice;
  /** Folders that are no part of the corpus. */
  leaveOut?: string[];
  signal?: AbortSignal;
}

/** The state of every file that is in the manifest or in the corpus, in name order. */
export async function verifyCorpus(corpus: string, manifest: string, scope: Scope): Promise<ManifestFile[]> {
  const listed = readManifest(manifest, corpus);
  const choice = scope.choice.given(listed);
  const files = listed.filter(({ name }) => choice.takes(name));
  const pinned = new Set(files.map(({ name }) => name));
  const states = listFiles(corpus, choice, scope.leaveOut)
    .filter((name) => !pinned.has(name))
    .map((name): ManifestFile => ({ name, state: 'extra', reason: null }));
  checkFound([...files, ...states], corpus, choice);
  for (const file of files) states.push(await examine(corpus, file, scope.signal));
  return states.sort(byName);
}

/** `--manifest`: a run on another corpus than the pinned one would prove nothing. */
export async function requirePinned(corpus: string, manifest: string, scope: Scope): Promise<void> {
  const wrong = (await verifyCorpus(corpus, manifest, scope)).filter(({ state }) => state !== 'ok');
  if (wrong.length === 0) return;
  const named = wrong.slice(0, NAMED_FILES).map(({ name, state }) => `${quote(name)} is ${state}`);
  const list = named.join(', ') + (wrong.length > named.length ? `, and ${wrong.length - named.length} more` : '');
  const mend = 'restore the files with "manifest fetch", or pin them with "manifest create"';
  throw new CompareError('bad-stored-file', `${quote(corpus)} does not match ${quote(manifest)}: ${list}; ${mend}.`);
}

export async function examine(
  corpus: string,
  { name, sha256 }: PinnedFile,
  signal?: AbortSignal,
): Promise<ManifestFile> {
  const path = join(corpus, name);
  if (!existsSync(path)) return { name, state: 'missing', reason: null };
  try {
    return { name, state: (await hashFile(path, signal)) === sha256 ? 'ok' : 'changed', reason: null };
  } catch (error) {
    if (!(error instanceof CompareError)) throw error;
    return { name, state: 'changed', reason: error.message };
  }
}
