import { join } from 'node:path';
import { OPTIONS, type OptionValues } from '../model/options.js';
import { checkValue } from '../model/settings.js';
import { type ManifestFile, type ManifestResult, SUITE_OPTIONS } from '../model/suite.js';
import { withWorkspace } from '../runtime/workspace.js';
import type { Choice } from '../suite/choice.js';

export const DEFAULT_MANIFEST = 'manifest.json';

export interface ManifestOptions extends Pick<OptionValues, 'include' | 'exclude'> {
  /** The manifest's path. The default is manifest.json in the corpus. */
  manifest?: string;
  signal?: AbortSignal;
}

export interface CreateManifestOptions extends ManifestOptions {
  /** Gives each file the URL of its name below this one. */
  baseUrl?: string;
}

export interface FetchManifestOptions extends ManifestOptions {
  /** Seconds that a server may stay silent. */
  timeout?: number;
  /** Called with each file's state, in name order, and the number of files in all. */
  onFile?: (file: ManifestFile, total: number) => void;
}

/** Pins the PDFs of a folder by name and SHA-256. */
export async function createManifest(corpus: string, options: CreateManifestOptions = {}): Promise<ManifestResult> {
  const { pinCorpus } = await import('../suite/manifest/create.js');
  const files = await pinCorpus(corpus, manifestPath(corpus, options), await choiceOf(options), options);
  return resultOf(files.map(({ name }) => ({ name, state: 'ok', reason: null })));
}

/** Finds the missing, changed and extra files of a corpus. */
export async function verifyManifest(corpus: string, options: ManifestOptions = {}): Promise<ManifestResult> {
  const { verifyCorpus } = await import('../suite/manifest/verify.js');
  const scope = { choice: await choiceOf(options), signal: options.signal };
  return resultOf(await verifyCorpus(corpus, manifestPath(corpus, options), scope));
}

/** Downloads the missing files of a corpus, and keeps those whose hash matches. */
export async function fetchManifest(corpus: string, options: FetchManifestOptions = {}): Promise<ManifestResult> {
  const { timeout = OPTIONS.timeout.default, onFile, signal } = options;
  checkValue('timeout', OPTIONS.timeout, timeout);
  const manifest = manifestPath(corpus, options);
  const choice = await choiceOf(options);
  const { fetchCorpus } = await import('../suite/manifest/fetch.js');
  return withWorkspace({ signal }, async (workspace) =>
    resultOf(await fetchCorpus(corpus, manifest, { choice, timeoutSeconds: timeout, onFile }, workspace)),
  );
}

export function manifestPath(corpus: string, { manifest }: ManifestOptions): string {
  checkValue('The corpus', SUITE_OPTIONS.manifest, corpus);
  if (manifest !== undefined) checkValue('manifest', SUITE_OPTIONS.manifest, manifest);
  return manifest ?? join(corpus, DEFAULT_MANIFEST);
}

async function choiceOf({ include = [], exclude = [] }: ManifestOptions): Promise<Choice> {
  checkValue('include', OPTIONS.include, include);
  checkValue('exclude', OPTIONS.exclude, exclude);
  return (await import('../suite/choice.js')).chooseFiles({ include, exclude });
}

function resultOf(files: ManifestFile[]): ManifestResult {
  return { passed: files.every(({ state }) => state === 'ok' || state === 'fetched'), files };
}
