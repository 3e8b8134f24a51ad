import { readFileSync, statSync } from 'node:fs';
import type { PdfFile } from '../../../model/input.js';
import { type Container, type Loaded, MISSING, objectHeader, readContainer, readObject } from './indirect.js';
import { asBuffer, Objects, type PdfDict, PdfRef, type Stored, Unreadable } from './objects.js';
import { Syntax } from './syntax.js';
import { readXref, type Xref } from './xref.js';

export { WrongPassword } from './security.js';

/** A file is held in memory whole. */
export const MAX_FILE_BYTES = 2 ** 30;

const HEADER_SEARCH_BYTES = 1024;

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
  }

  /** Whether `strict` would refuse this. */
  isAmbiguous(stored: Stored | undefined): boolean {
    return stored instanceof PdfRef && this.load(stored).ambiguous;
  }

  /** Whether an object is missing, or part of it is. Harmless oddities make an object only ambiguous. */
  isBroken(ref: PdfRef): boolean {
    return this.load(ref).broken === true;
  }

  /** Whether the file says that there is no such object, which makes a reference to it null. */
  isFree({ number }: PdfRef): boolean {
    const { entries, repaired, size } = this.xref;
    if (entries.has(number)) return entries.get(number)?.type === 'free';
    // A sound table may skip the numbers that are not in use.
    return !repaired && number < size && !this.xref.searched().has(number);
  }

  /** Whether Poppler might find an object for a reference that leads nowhere here. */
  mayHold(ref: PdfRef): boolean {
    const entry = this.xref.entries.get(ref.number);
    return entry !== undefined && entry.type !== 'free' && this.isAmbiguous(ref);
  }

  private load(ref: PdfRef): Loaded {
    const listed = this.xref.entries.get(ref.number);
    const entry = listed ?? this.xref.searched().get(ref.number);
    if (!entry || entry.type === 'free') return MISSING;
    let loaded = this.loaded.get(ref.number);
    if (!loaded) {
      // An object that needs itself, as its own length or container, finds this.
      this.loaded.set(ref.number, MISSING);
      loaded =
        entry.type === 'compressed'
          ? this.unpack(ref.number, entry.container, entry.index)
          : this.parse(entry.offset, entry.generation);
      this.loaded.set(ref.number, loaded);
    }
    const generation = entry.type === 'compressed' ? 0 : entry.generation;
    return listed && ref.generation === generation ? loaded : { ...loaded, ambiguous: true };
  }

  private parse(offset: number, generation: number): Loaded {
    const loaded = readObject(this.bytes, offset, this.objects, this.xref.security);
    return objectHeader(this.bytes, offset)?.ref.generation === generation ? loaded : { ...loaded, ambiguous: true };
  }

  private unpack(number: number, containerNumber: number, index: number): Loaded {
    if (!this.containers.has(containerNumber)) {
      const stream = this.load({ number: containerNumber, generation: 0 });
      this.containers.set(containerNumber, readContainer(this.objects, stream));
    }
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
}
