import { readFileSync, statSync } from 'node:fs';
import type { PdfFile } from '../../../model/input.js';
import { asBuffer, Objects, type PdfDict, PdfRef, PdfStream, type Stored, Unreadable } from './objects.js';
import { decodeStream, filtersOf } from './streams.js';
import { isMark, Syntax } from './syntax.js';
import { objectHeader, readXref, type Xref } from './xref.js';

/** A file is held in memory whole. */
export const MAX_FILE_BYTES = 2 ** 30;

const HEADER_SEARCH_BYTES = 1024;
const KEY_TRIALS = 5;

interface Loaded {
  value: Stored;
  ambiguous: boolean;
  broken?: boolean;
}

const MISSING: Loaded = { value: null, ambiguous: true, broken: true };

/** Throws if the file is too large, has no catalog or cannot be decrypted. */
export function readDocument(file: Pick<PdfFile, 'path' | 'password'>): ParsedPdf {
  if (statSync(file.path).size > MAX_FILE_BYTES) throw new Unreadable('it is larger than 1 GiB');
  return new ParsedPdf(readFileSync(file.path), file.password);
}

/** The objects of one file, parsed when first asked for. Reads as much as it can of a damaged one. */
export class ParsedPdf {
  /** The file from its header on, which is where offsets count from. */
  readonly bytes: Buffer;
  readonly fileLength: number;
  readonly xref: Xref;
  readonly catalog: PdfDict;
  /** Lenient: a malformed object is read as far as it goes, and a missing one is null. */
  readonly objects = new Objects((ref) => this.load(ref).value);
  /** Throws Unreadable at an object that is missing or malformed. */
  readonly strict = new Objects((ref) => {
    const { value, ambiguous } = this.load(ref);
    if (ambiguous) throw new Unreadable(`object ${ref.number} is missing or malformed`);
    return value;
  });
  private readonly loaded = new Map<number, Loaded>();
  private readonly containers = new Map<number, Container | undefined>();

  constructor(file: Uint8Array, password?: string) {
    const whole = asBuffer(file);
    this.bytes = whole.subarray(Math.max(0, whole.subarray(0, HEADER_SEARCH_BYTES).indexOf('%PDF-')));
    this.fileLength = whole.length;
    this.xref = readXref(this.bytes, password);
    const catalog = this.objects.entries(this.xref.root);
    if (!catalog) throw new Unreadable('it has no catalog');
    this.catalog = catalog;
    if (this.xref.security && !this.decrypts()) throw new Unreadable('its encryption cannot be read');
  }

  /** Whether `strict` would refuse this. */
  isAmbiguous(stored: Stored | undefined): boolean {
    return stored instanceof PdfRef && this.load(stored).ambiguous;
  }

  /** Whether an object is missing, or part of it is. Harmless oddities make an object only ambiguous. */
  isBroken(ref: PdfRef): boolean {
    return this.load(ref).broken === true;
  }

  /** Whether Poppler might find an object for a reference that leads nowhere here. */
  mayHold(ref: PdfRef): boolean {
    const entry = this.xref.entries.get(ref.number);
    if (entry) return entry.type !== 'free' && this.isAmbiguous(ref);
    // Poppler searches the file for an object that is not listed.
    const header = `${ref.number} ${ref.generation} obj`;
    return this.xref.partial || ['\n', '\r', ' '].some((before) => this.bytes.includes(before + header));
  }

  /** For some rare key lengths the library accepts the password, and then yields noise. */
  private decrypts(): boolean {
    let failures = 0;
    for (const [number, entry] of this.xref.entries) {
      const stream = entry.type === 'uncompressed' && this.load({ number, generation: entry.generation }).value;
      if (!(stream instanceof PdfStream) || this.objects.name(stream, 'Type') === 'XRef') continue;
      if (filtersOf(this.objects, stream)[0]?.name !== 'FlateDecode') continue;
      const { fault } = decodeStream(this.objects, stream, 'Predictor');
      if (fault !== 'corrupt' && fault !== 'unread') return true;
      if (++failures === KEY_TRIALS) break;
    }
    return failures === 0;
  }

  private load(ref: PdfRef): Loaded {
    const entry = this.xref.entries.get(ref.number);
    if (!entry || entry.type === 'free') return MISSING;
    let loaded = this.loaded.get(ref.number);
    if (!loaded) {
      // An object that needs itself, as its own length or container, finds this.
      this.loaded.set(ref.number, MISSING);
      loaded =
        entry.type === 'compressed'
          ? this.unpack(ref.number, entry.streamObjNum, entry.indexInStream)
          : this.parse(entry.offset, entry.generation);
      this.loaded.set(ref.number, loaded);
    }
    const generation = entry.type === 'compressed' ? 0 : entry.generation;
    return ref.generation === generation ? loaded : { ...loaded, ambiguous: true };
  }

  private parse(offset: number, generation: number): Loaded {
    const header = objectHeader(this.bytes, offset);
    if (!header) return MISSING;
    const { security } = this.xref;
    const { number } = header.ref;
    const decryptString = (data: Uint8Array): Uint8Array => {
      try {
        return security ? security.decryptString(data, number, generation) : data;
      } catch {
        syntax.ambiguous ||= data.length > 0;
        return data;
      }
    };
    const syntax: Syntax = new Syntax(this.bytes, header.end, decryptString);
    const value = syntax.value();
    const after = syntax.next();
    const ambiguous = syntax.ambiguous || header.ref.generation !== generation;
    if (!(value instanceof Map && isMark(after, 'stream'))) return { value, ambiguous, broken: syntax.broken };

    const { data, exact } = this.streamData(value, after.position + 'stream'.length);
    const encrypted = security && data.length > 0 && security.shouldEncryptStream(value.get('Type'));
    const raw = (): Buffer => (encrypted ? asBuffer(security.decryptStream(data, number, generation)) : data);
    return { value: new PdfStream(value, raw), ambiguous: ambiguous || !exact, broken: syntax.broken };
  }

  private streamData(dict: PdfDict, afterKeyword: number): { data: Buffer; exact: boolean } {
    const { bytes } = this;
    const lineEnd = /^[ \t]*(\r\n|\r|\n)/.exec(bytes.toString('latin1', afterKeyword, afterKeyword + 16))?.[0];
    const start = afterKeyword + (lineEnd?.length ?? 0);
    const end = start + (this.objects.integer(dict, 'Length') ?? Number.NaN);
    if (end >= start && /^[ \t\r\n\f\0]*endstream/.test(bytes.toString('latin1', end, end + 32))) {
      return { data: bytes.subarray(start, end), exact: lineEnd !== undefined };
    }
    const found = bytes.indexOf('endstream', start);
    return { data: bytes.subarray(start, found < 0 ? undefined : found), exact: false };
  }

  private unpack(number: number, containerNumber: number, index: number): Loaded {
    if (!this.containers.has(containerNumber)) this.containers.set(containerNumber, this.container(containerNumber));
    const container = this.containers.get(containerNumber);
    const member = container?.members.get(number);
    if (!container || !member) return MISSING;
    // Poppler reads each object from its own stretch of the stream, and finds it by its index.
    const syntax = new Syntax(container.data.subarray(member.start, member.end));
    const value = syntax.value();
    return {
      value,
      ambiguous: syntax.ambiguous || container.ambiguous || member.index !== index,
      broken: syntax.broken,
    };
  }

  private container(number: number): Container | undefined {
    const { value: stream, ambiguous } = this.load({ number, generation: 0 });
    if (!(stream instanceof PdfStream)) return undefined;
    const { data, fault } = decodeStream(this.objects, stream);
    const first = this.objects.integer(stream, 'First') ?? 0;
    const count = this.objects.integer(stream, 'N') ?? 0;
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
}

/** An object stream. */
interface Container {
  data: Buffer;
  members: Map<number, { index: number; start: number; end: number }>;
  ambiguous: boolean;
}
