import { createHash } from 'node:crypto';
import { type Objects, PdfStream, type Stored, WholeReal } from '../objects/objects.js';

const DIGEST_LENGTH = 22;
/** Poppler reads nothing of a font that lies deeper. */
const MAX_DEPTH = 8;
/** How a stream is stored, what only describes a font, and the drawings of a Type 3 font. */
const LEFT_OUT = new Set('Length Filter DecodeParms DL Metadata CIDSet CharProcs Resources'.split(' '));

export function digest(data: string | Uint8Array): string {
  const bytes = typeof data === 'string' ? Buffer.from(data, 'utf16le') : data;
  return createHash('sha256').update(bytes).digest('base64').slice(0, DIGEST_LENGTH);
}

/** A digest of a font's dictionary and all that it holds, whatever the objects' numbers and compression. */
export function digestFont(objects: Objects, font: Stored, read: (stream: PdfStream) => Uint8Array): string {
  const seen = Array.from({ length: MAX_DEPTH }, () => new Map<object, string>());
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
  const contents = (value: Stored[] | Map<string, Stored> | PdfStream, depth: number): string => {
    if (Array.isArray(value)) return `[${value.map((item) => describe(item, depth))}]`;
    if (value instanceof PdfStream) return `${contents(value.dict, depth)} ${digest(read(value))}`;
    const keys = [...value.keys()].filter((key) => !LEFT_OUT.has(key)).sort();
    return `{${keys.map((key) => `${JSON.stringify(key)} ${describe(value.get(key), depth)}`)}}`;
  };
  return describe(font, 0);
}
