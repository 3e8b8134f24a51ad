import { readObject } from './indirect.js';
import { DIRECT, type PdfDict, PdfRef, PdfStream } from './objects.js';
import { decodeStream } from './streams.js';
import { isMark, Syntax } from './syntax.js';

/** How far from the end of a file Poppler looks for `startxref`. */
const TAIL_BYTES = 24_576;

const ENTRY_BYTES = 20;

export type XRefEntry =
  | { type: 'free' }
  | { type: 'uncompressed'; offset: number; generation: number }
  | { type: 'compressed'; container: number; index: number };

export const FREE: XRefEntry = { type: 'free' };

export interface Sections {
  entries: Map<number, XRefEntry>;
  /** That of the newest section. */
  trailer?: PdfDict;
  /** Whether every section could be read. */
  whole: boolean;
  /** Whether one section gives an object two places. */
  conflicting: boolean;
}

type Add = (number: number, entry: XRefEntry) => void;

/** The cross-reference sections from the newest back, up to one that cannot be read. */
export function readSections(bytes: Buffer): Sections {
  const sections: Sections = { entries: new Map(), whole: false, conflicting: false };
  const tail = bytes.subarray(-TAIL_BYTES);
  let next = new Syntax(tail, tail.lastIndexOf('startxref') + 'startxref'.length).value();
  const seen = new Set<number>();
  while (typeof next === 'number' && next > 0 && !seen.has(next)) {
    seen.add(next);
    const own = new Map<number, XRefEntry>();
    const add: Add = (number, entry) => {
      const earlier = own.get(number);
      if (earlier && number > 0) sections.conflicting ||= JSON.stringify(earlier) !== JSON.stringify(entry);
      // A hybrid file's table may list as free what its stream holds.
      if (!earlier || earlier === FREE) own.set(number, entry);
    };
    const trailer = readTable(bytes, next, add) ?? readStream(bytes, next, add);
    const hybrid = DIRECT.integer(trailer, 'XRefStm');
    if (!trailer || (hybrid !== undefined && !readStream(bytes, hybrid, add))) break;
    if (sections.entries.size === 0) sections.entries = own;
    else for (const [number, entry] of own) if (!sections.entries.has(number)) sections.entries.set(number, entry);
    sections.trailer ??= trailer;
    const previous = trailer.get('Prev') ?? 0;
    // Some writers give the offset as a reference.
    next = previous instanceof PdfRef ? previous.number : previous;
    sections.whole = next === 0;
  }
  return sections;
}

function readTable(bytes: Buffer, start: number, add: Add): PdfDict | undefined {
  const syntax = new Syntax(bytes, start);
  const integer = (token = syntax.next()): number => (token.type === 'number' && token.isInteger ? token.value : -1);
  if (!isMark(syntax.next(), 'xref')) return undefined;
  for (let token = syntax.next(); !isMark(token, 'trailer'); token = syntax.next()) {
    const [first, count] = [integer(token), integer()];
    if (first < 0 || count < 0) return undefined;
    const regular = readRegularEntries(bytes, syntax, first, count, add);
    for (let number = first + regular; number < first + count; number++) {
      const [offset, generation, kind] = [integer(), integer(), syntax.next()];
      if (offset < 0 || generation < 0 || !(isMark(kind, 'n') || isMark(kind, 'f'))) return undefined;
      add(number, isMark(kind, 'n') ? { type: 'uncompressed', offset, generation } : FREE);
    }
  }
  return DIRECT.entries(syntax.value());
}

/** A tagged file has tens of thousands, nearly always in the standard's fixed layout. Returns how many it read. */
function readRegularEntries(bytes: Buffer, syntax: Syntax, first: number, count: number, add: Add): number {
  const start = syntax.position;
  const text = bytes.toString('latin1', start, start + count * ENTRY_BYTES + 2);
  const entry = /[ \r\n]+(\d{10}) (\d{5}) ([nf])(?=[ \r\n])/y;
  let read = 0;
  for (let match = entry.exec(text); match && read < count; match = entry.exec(text)) {
    const listed: XRefEntry = { type: 'uncompressed', offset: Number(match[1]), generation: Number(match[2]) };
    add(first + read++, match[3] === 'n' ? listed : FREE);
    syntax.moveTo(start + entry.lastIndex);
  }
  return read;
}

function readStream(bytes: Buffer, start: number, add: Add): PdfDict | undefined {
  const stream = readObject(bytes, start, DIRECT).value;
  const [typeBytes = 0, placeBytes = 0, lastBytes = 0] = DIRECT.numbers(stream, 'W') ?? [];
  const size = DIRECT.integer(stream, 'Size');
  if (!(stream instanceof PdfStream) || size === undefined || placeBytes < 1) return undefined;
  const { data, remaining } = decodeStream(DIRECT, stream);
  const ranges = DIRECT.numbers(stream, 'Index') ?? [0, size];
  let at = 0;
  const field = (width: number): number => {
    let value = 0;
    for (const end = at + width; at < end; at++) value = 256 * value + (data[at] as number);
    return value;
  };
  for (let range = 0; range + 1 < ranges.length; range += 2) {
    const [first = 0, count = 0] = ranges.slice(range, range + 2);
    for (let number = first; number < first + count; number++) {
      if (remaining.length > 0 || at + typeBytes + placeBytes + lastBytes > data.length) return undefined;
      const [type, place, last] = [typeBytes > 0 ? field(typeBytes) : 1, field(placeBytes), field(lastBytes)];
      if (type === 1) add(number, { type: 'uncompressed', offset: place, generation: last });
      else add(number, type === 2 ? { type: 'compressed', container: place, index: last } : FREE);
    }
  }
  return stream.dict;
}
