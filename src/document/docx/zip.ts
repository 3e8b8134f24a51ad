import { crc32 } from 'node:zlib';
import { type Entry, fromBufferPromise, openPromise, type ZipFile } from 'yauzl';
import type { Budget } from './limits.js';

/** A file of a zip. One that cannot be unpacked has a `fault` and no bytes. */
export interface Packed {
  name: string;
  bytes: Buffer;
  fault?: string;
}

/** By name in lower case, which is how a package compares names. Sizes are checked before anything is unpacked. */
export async function unzip(source: string | Buffer, budget: Budget): Promise<Map<string, Packed>> {
  const options = { autoClose: false, decodeStrings: false };
  const zip = await (typeof source === 'string' ? openPromise(source, options) : fromBufferPromise(source, options));
  try {
    budget.spend('parts', zip.entryCount);
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) {
      budget.spend('MiB of unpacked data', entry.uncompressedSize / 2 ** 20);
      if (isXmlName(nameOf(entry))) budget.spend('MiB of XML', entry.uncompressedSize / 2 ** 20);
      if (!/\/$|^\[trash\]\//.test(nameOf(entry))) entries.push(entry);
    }
    const files = new Map<string, Packed>();
    for (const entry of entries) {
      const key = nameOf(entry).toLowerCase();
      if (files.has(key)) throw new Error(`it holds ${nameOf(entry)} twice`);
      const unpacked = await unpack(zip, entry).catch((error: Error) => ({ bytes: Buffer.of(), fault: error.message }));
      files.set(key, { name: nameOf(entry), ...unpacked });
    }
    return files;
  } finally {
    zip.close();
  }
}

export function isXmlName(name: string): boolean {
  return /\.(xml|rels)$/i.test(name);
}

/** A zip may give a second name in an extra field, which is no part of a package. No name is ever used as a path. */
function nameOf(entry: Entry): string {
  return entry.fileNameRaw.toString().replaceAll('\\', '/');
}

/** The stream fails as soon as it gives more than the size declared. */
async function unpack(zip: ZipFile, entry: Entry): Promise<{ bytes: Buffer }> {
  const bytes = Buffer.allocUnsafe(entry.uncompressedSize);
  let filled = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) filled += (chunk as Buffer).copy(bytes, filled);
  if (crc32(bytes) !== entry.crc32) throw new Error('its checksum is wrong');
  return { bytes };
}
