import { type Objects, PdfRef, PdfStream, type Stored } from './objects.js';
import type { Security } from './security.js';
import { decodeStream } from './streams.js';
import { isMark, Syntax } from './syntax.js';

const OBJECT_HEADER = /^(?:[ \t\r\n\f\0]|%.*[\r\n])*(\d+)[ \t\r\n\f]+(\d+)[ \t\r\n\f]*obj(?=[ \t\r\n\f\0\d(<[/%])/;
const HEADER_BYTES = 256;

export interface Loaded {
  value: Stored;
  ambiguous: boolean;
  broken?: boolean;
}

export const MISSING: Loaded = { value: null, ambiguous: true, broken: true };

/** An object stream. */
export interface Container {
  data: Buffer;
  members: Map<number, { index: number; start: number; end: number }>;
  ambiguous: boolean;
}

/** The object whose header is at an offset. `objects` resolves a stream's length. */
export function readObject(bytes: Buffer, offset: number, objects: Objects, security?: Security | null): Loaded {
  const header = objectHeader(bytes, offset);
  if (!header) return MISSING;
  const syntax = new Syntax(bytes, header.end, (data) => security?.decryptString(data, header.ref) ?? data);
  const value = syntax.value();
  const after = syntax.next();
  const { ambiguous, broken } = syntax;
  if (!(value instanceof Map && isMark(after, 'stream'))) return { value, ambiguous, broken };
  const { data, exact } = streamData(bytes, after.position + 'stream'.length, objects.integer(value, 'Length'));
  const raw = (): Buffer => security?.decryptStream(data, header.ref, value) ?? data;
  return { value: new PdfStream(value, raw), ambiguous: ambiguous || !exact, broken };
}

/** The `12 0 obj` at an offset, and where it ends. */
export function objectHeader(bytes: Buffer, offset: number): { ref: PdfRef; end: number } | undefined {
  const match = OBJECT_HEADER.exec(bytes.toString('latin1', offset, offset + HEADER_BYTES));
  return match ? { ref: new PdfRef(Number(match[1]), Number(match[2])), end: offset + match[0].length } : undefined;
}

export function readContainer(objects: Objects, { value: stream, ambiguous }: Loaded): Container | undefined {
  if (!(stream instanceof PdfStream)) return undefined;
  const { data, fault } = decodeStream(objects, stream);
  const first = objects.integer(stream, 'First') ?? 0;
  const count = objects.integer(stream, 'N') ?? 0;
  const table = (data.toString('latin1', 0, first).match(/\d+/g) ?? []).slice(0, 2 * count).map(Number);
  const members: Container['members'] = new Map();
  let ordered = table.length === 2 * count;
  for (let index = 0; 2 * index + 1 < table.length; index++) {
    const [member = 0, offset = 0, , next = data.length] = table.slice(2 * index, 2 * index + 4);
    ordered &&= next > offset;
    members.set(member, { index, start: first + offset, end: next > offset ? first + next : data.length });
  }
  return { data, members, ambiguous: ambiguous || fault !== undefined || !ordered };
}

function streamData(bytes: Buffer, afterKeyword: number, length = Number.NaN): { data: Buffer; exact: boolean } {
  const lineEnd = /^[ \t]*(\r\n|\r|\n)/.exec(bytes.toString('latin1', afterKeyword, afterKeyword + 16))?.[0];
  const start = afterKeyword + (lineEnd?.length ?? 0);
  const end = start + length;
  if (end >= start && /^[ \t\r\n\f\0]*endstream/.test(bytes.toString('latin1', end, end + 32))) {
    return { data: bytes.subarray(start, end), exact: lineEnd !== undefined };
  }
  const found = bytes.indexOf('endstream', start);
  return { data: bytes.subarray(start, found < 0 ? undefined : found), exact: false };
}
