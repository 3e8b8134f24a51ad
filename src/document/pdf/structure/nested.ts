import { sha256 } from '../../../model/digest.js';
import { quoted, word } from '../../snapshot/item.js';
import { type Holder, type PdfDict, PdfStream, type Stored } from '../objects/objects.js';
import type { Source } from './source.js';
import { printValue } from './values.js';

/** A longer part is printed as its hash, so that objects that share their parts cannot multiply. */
const MOST_CHARACTERS = 1000;
/** Links back, and what changes with every run. */
const SKIPPED = new Set(['Type', 'Parent', 'Prev', 'CreationDate', 'ModDate', 'LastModified', 'Metadata', 'PieceInfo']);
/** How a stream is stored. */
const STORAGE = new Set(['Length', 'Filter', 'DecodeParms', 'DL', 'Params']);

const descriptions = new WeakMap<Source, Map<object, string>>();

/** A value with all that it holds, in PDF's notation but without object numbers. An empty one is none. */
export function printWhole(source: Source, holder: Holder): string | undefined {
  const value = source.objects.resolve(holder);
  const isBare = (part: Stored): boolean => ['string', 'number'].includes(typeof source.objects.resolve(part));
  if (Array.isArray(value) && value.length === 0) return undefined;
  const isNested = value instanceof Map || value instanceof PdfStream || (Array.isArray(value) && !value.every(isBare));
  if (!isNested) return printValue(source, value);
  const description = describe(source, value, 0);
  return description === '<<>>' ? undefined : quoted(description);
}

function describe(source: Source, holder: Holder, depth: number): string {
  const value = source.objects.resolve(holder);
  if (typeof value === 'string') return `/${word(source.reading.name(value))}`;
  if (value instanceof Uint8Array) return `(${source.reading.text(value).replace(/[\\()]/g, '\\$&')})`;
  if (value === null || typeof value !== 'object') return String(value);
  const known = descriptions.get(source) ?? new Map<object, string>();
  descriptions.set(source, known);
  if (!known.has(value) && source.mayEnter(value, new Set(), depth)) {
    // What leads back here finds this.
    known.set(value, '…');
    const whole = Array.isArray(value)
      ? `[${value.map((part) => describe(source, part, depth + 1)).join(' ')}]`
      : describeEntries(source, value, depth + 1);
    known.set(value, whole.length > MOST_CHARACTERS ? `sha256:${sha256(whole)}` : whole);
  }
  return known.get(value) ?? '…';
}

function describeEntries(source: Source, value: PdfDict | PdfStream, depth: number): string {
  const isStream = value instanceof PdfStream;
  const name = isStream ? undefined : nameOf(source, value);
  if (name) return name;
  const keys = source.keys(value).filter((key) => !SKIPPED.has(key) && !(isStream && STORAGE.has(key)));
  const parts = keys
    .sort()
    .map((key) => `${describe(source, key, depth)} ${describe(source, source.objects.get(value, key), depth)}`);
  return `<<${parts.join(' ')}>>${isStream ? ` sha256:${sha256(withoutDate(source.file(value)))}` : ''}`;
}

/** What has a line of its own in a snapshot is only named. Of an article's boxes, only that there are some. */
function nameOf(source: Source, dict: PdfDict): string | undefined {
  const { objects } = source;
  const said = (key: string): string => {
    const value = objects.get(dict, key);
    return typeof value === 'string' || value instanceof Uint8Array ? ` ${describe(source, value, 0)}` : '';
  };
  const page = source.pageNumber(dict);
  if (page) return `page ${page}`;
  if (dict === source.catalog) return 'document';
  if (objects.name(dict, 'Type') === 'OCG') return `layer${said('Name')}`;
  if (dict.has('Rect') && dict.has('Subtype')) return `annotation${said('Subtype')}${said('T')}${said('Contents')}`;
  if (dict.has('S') && (dict.has('K') || objects.dict(dict, 'P')?.has('K'))) return `tag${said('S')}${said('T')}`;
  return dict.has('N') && objects.numbers(dict, 'R') ? 'bead' : undefined;
}

/** Some writers make their colour profile afresh each time. Its header then has another date and checksum. */
function withoutDate(data: Buffer): Buffer {
  const isProfile = data.length > 128 && data.toString('latin1', 36, 40) === 'acsp';
  return isProfile ? Buffer.from(data).fill(0, 24, 36).fill(0, 84, 100) : data;
}
