import { createWriteStream, readFileSync, rmSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import pLimit from 'p-limit';
import { CompareError, systemCode } from '../../model/errors.js';
import type { ManifestFile } from '../../model/suite.js';
import { placeBelow } from '../../runtime/inside.js';
import { checkWritableFolder, writeWhole } from '../../runtime/safe-write.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Choice } from '../choice.js';
import { checkFound } from '../corpus.js';
import { hashFile, isWebUrl, type PinnedFile, readManifest } from './format.js';
import { examine } from './verify.js';

const DOWNLOADS_AT_ONCE = 4;
/** A server that never stops sending must not fill the disk. */
const MOST_BYTES = 2 ** 30;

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
  const files = readManifest(manifest, corpus).filter(({ name }) => choice.takes(name));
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
    return missing(error instanceof CompareError ? error.message : `the download failed (${causeOf(error)})`);
  } finally {
    rmSync(copy, { force: true });
  }
}

/** `fetch` follows redirects only to http and https. */
async function download(url: string, path: string, seconds: number, stop: AbortSignal): Promise<void> {
  const silence = new AbortController();
  const late = new CompareError('limit-exceeded', `the server was silent for ${seconds} s; raise --timeout`);
  const clock = setTimeout(() => silence.abort(late), seconds * 1000);
  try {
    const { ok, status, body } = await fetch(url, { signal: AbortSignal.any([stop, silence.signal]) });
    if (!ok || !body) throw new CompareError('missing-file', `the server answered with HTTP status ${status}`);
    await pipeline(async function* () {
      let bytes = 0;
      for await (const chunk of body) {
        clock.refresh();
        bytes += chunk.length;
        if (bytes > MOST_BYTES) throw new CompareError('limit-exceeded', 'the download is past the limit of 1 GiB');
        yield chunk;
      }
    }, createWriteStream(path));
  } finally {
    clearTimeout(clock);
    silence.abort();
  }
}

/** Never the outer message, which may quote a URL with a secret in it. */
function causeOf(error: unknown): string {
  const { cause } = error as Error;
  if (cause instanceof Error) return systemCode(cause) ?? cause.message;
  return systemCode(error) ?? 'its URL cannot be requested; it must hold no user name or password';
}
