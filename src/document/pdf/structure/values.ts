import { roundPoints } from '../../../model/box.js';
import { type Attributes, quoted, word } from '../../snapshot/item.js';
import { type Holder, PdfStream, type PdfValue } from '../objects/objects.js';
import type { Source } from './source.js';

/** Arrays and dictionaries within a value are printed this deep. */
const MAX_VALUE_DEPTH = 3;

/** An entry of any type as a snapshot prints it; undefined if it is absent. */
export function entry(source: Source, holder: Holder, key: string): string | undefined {
  return printValue(source, source.objects.get(holder, key));
}

/** Several entries as attributes, given as `{ attribute: 'Key' }`. */
export function entries(source: Source, holder: Holder, keys: Record<string, string>): Attributes {
  const dict = source.objects.entries(holder);
  const present = Object.entries(keys).filter(([, key]) => dict?.has(key));
  return Object.fromEntries(present.map(([attribute, key]) => [attribute, entry(source, dict, key)]));
}

export function printValue(source: Source, value: PdfValue): string | undefined {
  if (value === null) return undefined;
  const text = plainText(source, value, 0);
  return holdsText(source, value) ? quoted(text) : word(text);
}

/** A text string, or a text stream. */
export function textEntry(source: Source, holder: Holder, key: string): string | undefined {
  const value = source.objects.get(holder, key);
  return value instanceof Uint8Array || value instanceof PdfStream ? plainText(source, value, 0) : undefined;
}

export function uriEntry(source: Source, holder: Holder, key: string): string | undefined {
  const value = source.objects.get(holder, key);
  return value instanceof Uint8Array ? quoted(source.reading.uri(value)) : printValue(source, value);
}

/** A language is a code and no prose, so `--ignore-text` leaves it alone. A blank one is none. */
export function languageOf(source: Source, holder: Holder): string | undefined {
  const language = source.objects.text(holder, 'Lang')?.trim();
  return language ? word(language) : undefined;
}

/** The names of the bits that are set, from the lowest up. */
export function flagNames(flags: number | undefined, names: Record<number, string>): string | undefined {
  const set = Array.from({ length: 32 }, (_, index) => index + 1).filter((bit) => ((flags ?? 0) >>> (bit - 1)) & 1);
  return set.map((bit) => names[bit] ?? `bit-${bit}`).join() || undefined;
}

/** A file specification's name. */
export function fileName(source: Source, specification: PdfValue): string | undefined {
  if (specification instanceof Uint8Array) return source.reading.text(specification);
  return source.objects.text(specification, 'UF') ?? source.objects.text(specification, 'F');
}

function plainText(source: Source, value: PdfValue, depth: number): string {
  if (typeof value === 'string') return source.reading.name(value);
  if (typeof value === 'number') return String(roundPoints(value));
  if (value instanceof Uint8Array) return source.reading.text(value);
  if (value instanceof PdfStream) return source.reading.text(source.data(value));
  if (value === null || typeof value === 'boolean') return String(value);
  if (depth >= MAX_VALUE_DEPTH) return '…';
  const inner = (stored: Holder): string => plainText(source, source.objects.resolve(stored), depth + 1);
  if (Array.isArray(value)) return value.map(inner).join();
  return [...value]
    .map(([key, stored]) => `${source.reading.name(key)}:${inner(stored)}`)
    .sort()
    .join();
}

function holdsText(source: Source, value: PdfValue): boolean {
  const isObject = (stored: Holder): boolean => source.objects.resolve(stored) instanceof Object;
  return Array.isArray(value) ? value.some(isObject) : isObject(value);
}
