import { readObject } from './indirect.js';
import { DIRECT, type PdfDict } from './objects.js';
import type { XRefEntry } from './sections.js';
import { Syntax } from './syntax.js';

/** Poppler sees a header only at the start of a line, or after `endobj`. */
const BEFORE_OBJ = /(?<=(?:^|[\r\n]|endobj)[ \t\f\0]*)(\d+)\s+(\d+)\s*$/;
const HEADER_BYTES = 64;

export interface Found {
  entries: Map<number, XRefEntry & { type: 'uncompressed' }>;
  /** Trailers and the dictionaries of cross-reference streams, the last first. */
  trailers: PdfDict[];
  /** The object streams, in the order of the file. */
  containers: { number: number; offset: number }[];
}

/** Searches a file as Poppler does when it rebuilds a table: the last object of the highest generation counts. */
export function searchObjects(bytes: Buffer): Found {
  const headers = positions(bytes, 'obj').flatMap((at) => {
    const match = BEFORE_OBJ.exec(bytes.toString('latin1', Math.max(0, at - HEADER_BYTES), at));
    return match ? [{ number: Number(match[1]), generation: Number(match[2]), offset: at - match[0].length }] : [];
  });
  const trailers = positions(bytes, 'trailer').map((offset, index, all) => ({
    offset,
    value: new Syntax(bytes.subarray(offset + 'trailer'.length, all[index + 1])).value(),
  }));
  const found: Found = { entries: new Map(), trailers: [], containers: [] };
  for (const [index, { number, generation, offset }] of headers.entries()) {
    if (generation < (found.entries.get(number)?.generation ?? 0)) continue;
    found.entries.set(number, { type: 'uncompressed', offset, generation });
    const { value } = readObject(bytes.subarray(0, headers[index + 1]?.offset), offset, DIRECT);
    if (DIRECT.name(value, 'Type') === 'XRef') trailers.push({ offset, value });
    if (DIRECT.name(value, 'Type') === 'ObjStm') found.containers.push({ number, offset });
  }
  found.trailers = trailers.sort((a, b) => b.offset - a.offset).flatMap(({ value }) => DIRECT.entries(value) ?? []);
  return found;
}

function positions(bytes: Buffer, word: string): number[] {
  const all: number[] = [];
  for (let at = bytes.indexOf(word); at >= 0; at = bytes.indexOf(word, at + 1)) all.push(at);
  return all;
}
