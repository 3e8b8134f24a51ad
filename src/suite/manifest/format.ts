import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { CompareError, systemCode } from '../../model/errors.js';
import { quote } from '../../model/printable.js';
import { byName } from '../corpus.js';
import { fileList, PDF_NAME, readStored, respell, type StoredFormat } from '../stored-json.js';

// Other keys, such as a licence, are the user's, and are kept.
const PINNED_FILE = v.looseObject({
  name: PDF_NAME,
  sha256: v.pipe(v.string(), v.toLowerCase(), v.regex(/^[0-9a-f]{64}$/, 'the hash is not 64 hexadecimal digits')),
  url: v.nullish(v.string()),
});

export type PinnedFile = v.InferOutput<typeof PINNED_FILE>;

export const MANIFEST: StoredFormat<{ files: PinnedFile[] }> = {
  noun: 'manifest',
  version: 1,
  mend: 'mend it, or delete it and run "manifest create"',
  schema: v.object({ files: fileList(PINNED_FILE) }),
};

export function readManifest(manifest: string, corpus: string): PinnedFile[] {
  const { files } = readStored(manifest, MANIFEST);
  return files.map((file) => ({ ...file, name: respell(file.name, (name) => join(corpus, name)) })).sort(byName);
}

export async function hashFile(path: string, signal?: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  try {
    for await (const chunk of createReadStream(path, { signal })) hash.update(chunk);
  } catch (cause) {
    signal?.throwIfAborted();
    const message = `${quote(path)} cannot be read (${systemCode(cause)}); check its permissions, or its link.`;
    throw new CompareError('unreadable-file', message, { cause });
  }
  return hash.digest('hex');
}

export function isWebUrl(url: string): boolean {
  return URL.canParse(url) && ['http:', 'https:'].includes(new URL(url).protocol);
}
