import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CompareError } from '../../model/errors.js';
import { checkWritableFile } from '../../runtime/safe-write.js';
import type { Choice } from '../choice.js';
import { byName, checkFound, listFiles } from '../corpus.js';
import { checkStorable, writeStored } from '../stored-json.js';
import { hashFile, isWebUrl, MANIFEST, type PinnedFile, readManifest } from './format.js';

/** Pins the chosen files. What an older manifest says besides their hashes, such as their URLs, is kept. */
export async function pinCorpus(
  corpus: string,
  manifest: string,
  choice: Choice,
  { baseUrl, signal }: { baseUrl?: string; signal?: AbortSignal },
): Promise<PinnedFile[]> {
  if (baseUrl !== undefined && !isWebUrl(baseUrl)) {
    throw new CompareError('bad-option', 'The base URL must be a whole URL that starts with http:// or https://.');
  }
  const names = listFiles(corpus, choice);
  checkFound(names, corpus, choice);
  checkStorable(names, MANIFEST);
  checkWritableFile(
    manifest,
    names.map((name) => join(corpus, name)),
  );
  const older = existsSync(manifest) && statSync(manifest).size > 0 ? readManifest(manifest, corpus) : [];
  const known = new Map(older.map((file) => [file.name, file]));
  const files: PinnedFile[] = [];
  for (const name of names) {
    const url = baseUrl && `${baseUrl.replace(/\/$/, '')}/${name.split('/').map(encodeURIComponent).join('/')}`;
    files.push({ ...known.get(name), name, sha256: await hashFile(join(corpus, name), signal), ...(url && { url }) });
  }
  await writeStored(manifest, MANIFEST, {
    files: [...files, ...older.filter(({ name }) => !choice.takes(name))].sort(byName),
  });
  return files;
}
