import { createHash } from 'node:crypto';
import { type Objects, type PdfDict, PdfStream, type Stored, WholeReal } from './objects.js';
import { decodeStream } from './streams.js';

const DIGEST_LENGTH = 22;
const MOST_DEPTH = 16;
/** How a stream is stored, and what only editors and the structure tree read. */
export const UNSEEN_IN_STREAM: ReadonlySet<string> = new Set(
  `Filter F DecodeParms DP Length DL Length1 Length2 Length3 Name Metadata AF PieceInfo LastModified StructParent
   StructParents PTEX.FileName PTEX.InfoDict PTEX.PageNumber`.split(/\s+/),
);

export function digest(data: string | Uint8Array): string {
  const bytes = typeof data === 'string' ? Buffer.from(data, 'utf16le') : data;
  return createHash('sha256').update(bytes).digest('base64').slice(0, DIGEST_LENGTH);
}

/** Describes objects by all that they hold but the keys `leftOut`, whatever their numbers and compression. */
export function digester(objects: Objects, leftOut: ReadonlySet<string>): (stored: Stored | undefined) => string {
  // Cycles end at the greatest depth, so a description holds only for the depth at which it was made.
  const seen = Array.from({ length: MOST_DEPTH }, () => new WeakMap<object, string>());
  const describe = (stored: Stored | undefined, depth: number): string => {
    const value = objects.direct(stored);
    if (value instanceof WholeReal) return `${value.value}.0`;
    if (value instanceof Uint8Array) return `(${digest(value)})`;
    if (value === null || typeof value !== 'object') return JSON.stringify(value);
    const atDepth = seen[depth];
    if (!atDepth) return '';
    const description = atDepth.get(value) ?? digest(contents(value, depth + 1));
    atDepth.set(value, description);
    return description;
  };
  const contents = (value: Stored[] | PdfDict | PdfStream, depth: number): string => {
    if (Array.isArray(value)) return `[${value.map((item) => describe(item, depth))}]`;
    if (value instanceof PdfStream) {
      const { data, remaining, fault } = decodeStream(objects, value);
      const codecs = remaining.map(({ name, parameters }) => `${name} ${describe(parameters, depth)}`);
      // Poppler reads no checksum. With any other fault, it may make other data of the same bytes.
      const raw = fault && fault !== 'wrong-checksum' ? digest(value.raw()) : '';
      return `${contents(value.dict, depth)} ${codecs} ${digest(data)} ${raw}`;
    }
    const keys = [...value.keys()].filter((key) => !leftOut.has(key)).sort();
    return `{${keys.map((key) => `${JSON.stringify(key)} ${describe(value.get(key), depth)}`)}}`;
  };
  return (stored) => describe(stored, 0);
}
