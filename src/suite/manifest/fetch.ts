import { readFileSync, rmSync } from 'node:fs';
import pLimit from 'p-limit';
import { CompareError, systemCode } from '../../model/errors.js';
import type { ManifestFile } from '../../model/suite.js';
import { placeBelow } from '../../runtime/inside.js';
import { checkWritableFolder, writeWhole } from '../../runtime/safe-write.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Choice } from '../choice.js';
import { checkFound } from '../corpus.js';
import { download } from './download.js';
import { hashFile, isWebUrl, type PinnedFile, readManifest } from './format.js';
import { examine } from './verify.js';

const DOWNLOADS_AT_ONCE = 4;

export interface FetchOptions {
  choice: Choice;
  /** How long a server may stay silent. */
  timeoutSeconds: number;
  onFile?: (file: ManifestFile, total: number) => void;
}

/** Downloads the files that are missing. A file that is there is never replaced. */
export async function fetchCorpus(
  corpus: string,
  manifest: string,
  { choice, timeoutSeconds, onFile }: FetchOptions,
  workspace: Workspace,
): Promise<ManifestFile[]> {
  const listed = readManifest(manifest, corpus);
  const { takes } = choice.given(listed);
  const files = listed.filter(({ name }) => takes(name));
  checkFound(files, manifest, choice);
  checkWritableFolder(corpus);
  const limit = pLimit(DOWNLOADS_AT_ONCE);
  const pending = files.map((file) => limit(() => restore(corpus, file, timeoutSeconds, workspace)));
  void Promise.allSettled(pending);
  const states: ManifestFile[] = [];
  for (const next of pending) {
    states.push(await next);
    onFile?.(await next, files.length);
  }
  return states;
}

async function restore(corpus: string, file: PinnedFile, seconds: number, workspace: Workspace): Promise<ManifestFile> {
  const found = await examine(corpus, file, workspace.signal);
  if (found.state === 'changed')
    return { ...found, reason: found.reason ?? 'it was left alone; delete it to fetch it' };
  if (found.state === 'ok') return found;
  const missing = (reason: string): ManifestFile => ({ ...found, reason });
  if (!file.url) return missing('the manifest has no URL for it');
  if (!isWebUrl(file.url)) return missing('its URL does not start with http:// or https://');
  const copy = workspace.tempPath('download.pdf');
  try {
    const target = placeBelow(corpus, file.name);
    await download(file.url, copy, seconds, workspace.signal);
    const sha256 = await hashFile(copy, workspace.signal);
    if (sha256 !== file.sha256) return missing(`the download has another SHA-256 (${sha256}), and was not kept`);
    await writeWhole(target, readFileSync(copy));
    return { ...found, state: 'fetched' };
  } catch (error) {
    workspace.signal.throwIfAborted();
    return missing(
      error instanceof CompareError
        ? error.message
        : `the download failed (${systemCode(error) ?? (error as Error).message})`,
    );
  } finally {
    rmSync(copy, { force: true });
  }
}
