import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CompareError } from '../../model/errors.js';
import { checkWritableFile } from '../../runtime/safe-write.js';
import { checkFound, listPdfs } from '../corpus.js';
import { writeStored } from '../stored-json.js';
import { hashFile, isWebUrl, MANIFEST, type PinnedFile, readManifest } from './format.js';

/** Pins the present files. What an older manifest says of a file besides its hash, such as its URL, is kept. */
export async function pinCorpus(
  corpus: string,
  manifest: string,
  { baseUrl, signal }: { baseUrl?: string; signal?: AbortSignal },
): Promise<PinnedFile[]> {
  if (baseUrl !== undefined && !isWebUrl(baseUrl)) {
    throw new CompareError('bad-option', 'The base URL must be a whole URL that starts with http:// or https://.');
  }
  const names = listPdfs(corpus);
  checkFound(names, corpus);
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
  await writeStored(manifest, MANIFEST, { files });
  return files;
}
