import { sameData } from '../../../model/same-data.js';
import type { Pair } from '../../../model/sides.js';
import { UNSEEN_IN_STREAM } from '../objects/digest.js';
import type { ParsedPdf } from '../objects/file.js';
import { type Layers, readLayers } from '../objects/layers.js';
import {
  type Objects,
  type PdfDict,
  PdfRef,
  PdfStream,
  type Stored,
  Unreadable,
  WholeReal,
} from '../objects/objects.js';
import { decodeStream, type Filter } from '../objects/streams.js';
import { PairMap } from './pair-map.js';

type Entry = Stored | undefined;

export const keys = (names: string): ReadonlySet<string> => new Set(names.split(/\s+/));

const NO_KEYS: ReadonlySet<string> = new Set();
const ENCODING_KEYS = ['Filter', 'F', 'DecodeParms', 'DP'];

/** Entries in which Poppler takes `1.0` for `1`. Elsewhere it may insist on an integer. */
const REAL_VALUED = keys(`BBox Matrix Rect QuadPoints Border C CA ca LW ML XStep YStep Coords Domain Range Bounds C0 C1
  WhitePoint BlackPoint Gamma UserUnit Widths FontBBox FontMatrix Ascent Descent CapHeight XHeight ItalicAngle StemV
  StemH Leading AvgWidth MaxWidth MissingWidth BC BG IC RD D InkList`);
const SUBSET_TAG = /^[A-Z]{6}\+/;
/** Above this size, streams that end differently (Flate ends in a checksum) are not worth decoding. */
const LARGE_STREAM_BYTES = 2 ** 18;

/** Tells whether objects of two files mean the same, whatever their numbers. Each pair is compared once. */
export class Matcher {
  /** Each side's strict reader. */
  readonly a: Objects;
  readonly b: Objects;
  private readonly layers: Pair<Layers>;
  private readonly known = new PairMap<object, boolean>();
  /** The objects being compared, each with its partner. */
  private readonly active = new Map<object, object>();
  /** Pairs found equal on the assumption that the active ones are. */
  private readonly provisional: [object, object][] = [];
  private assuming = false;

  constructor({ original, candidate }: Pair<ParsedPdf>) {
    this.a = original.strict;
    this.b = candidate.strict;
    this.layers = {
      original: readLayers(original.objects, original.catalog),
      candidate: readLayers(candidate.objects, candidate.catalog),
    };
  }

  /** False if either is ambiguous. `key` is the dictionary key that the values stand under. */
  same(storedA: Entry, storedB: Entry, key = ''): boolean {
    try {
      const a = this.a.direct(storedA);
      const b = this.b.direct(storedB);
      if (a instanceof WholeReal || b instanceof WholeReal) {
        const alike = REAL_VALUED.has(key) || (a instanceof WholeReal && b instanceof WholeReal);
        return alike && this.a.resolve(a) === this.b.resolve(b);
      }
      if (a === null || b === null || typeof a !== 'object' || typeof b !== 'object') {
        const namesFont = (key === 'BaseFont' || key === 'FontName') && typeof a === 'string' && typeof b === 'string';
        return namesFont ? a.replace(SUBSET_TAG, '\0') === b.replace(SUBSET_TAG, '\0') : a === b;
      }
      if (a instanceof Uint8Array) return b instanceof Uint8Array && Buffer.compare(a, b) === 0;
      // In places Poppler follows no reference, or accepts nothing else.
      if (storedA instanceof PdfRef !== storedB instanceof PdfRef) return false;
      // What is remembered must not depend on the key.
      if (Array.isArray(a) && (a === storedA || REAL_VALUED.has(key))) return this.sameItems(a, b, key);
      return this.once(a, b, () => {
        if (Array.isArray(a)) return this.sameItems(a, b, '');
        if (a instanceof Map) return b instanceof Map && this.sameLayer(a, b) && this.sameEntries(a, b);
        return b instanceof PdfStream && this.sameEntries(a.dict, b.dict, UNSEEN_IN_STREAM) && this.sameData(a, b);
      });
    } catch (error) {
      if (error instanceof Unreadable) return false;
      throw error;
    }
  }

  /** An absent dictionary is like an empty one, and a null entry like an absent one. */
  sameEntries(a: PdfDict | undefined, b: PdfDict | undefined, ignored = NO_KEYS): boolean {
    for (const [key, value] of a ?? []) if (!ignored.has(key) && !this.same(value, b?.get(key), key)) return false;
    for (const [key, value] of b ?? []) if (!ignored.has(key) && !a?.has(key) && !this.same(null, value)) return false;
    return true;
  }

  /** Whether two streams have the same bytes under the same filters. */
  areStoredAlike(a: PdfStream, b: PdfStream): boolean {
    return this.sameEncoding(a, b) && a.raw().equals(b.raw());
  }

  /** Streams that are stored alike are not decoded. */
  sameData(a: PdfStream, b: PdfStream): boolean {
    if (this.sameEncoding(a, b)) {
      const [rawA, rawB] = [a.raw(), b.raw()];
      if (rawA.equals(rawB)) return true;
      if (rawA.length > LARGE_STREAM_BYTES && !rawA.subarray(-4).equals(rawB.subarray(-4))) return false;
    }
    const [first, second] = [decodeStream(this.a, a), decodeStream(this.b, b)];
    const sameFilter = (filter: Filter, index: number): boolean => {
      const other = second.remaining[index];
      return filter.name === other?.name && this.sameEntries(filter.parameters, other.parameters);
    };
    if (first.fault || second.fault || first.remaining.length !== second.remaining.length) return false;
    return first.remaining.every(sameFilter) && first.data.equals(second.data);
  }

  private sameEncoding(a: PdfStream, b: PdfStream): boolean {
    return ENCODING_KEYS.every((key) => this.same(a.dict.get(key), b.dict.get(key)));
  }

  private sameItems(a: Stored[], b: Stored, key: string): boolean {
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => this.same(item, b[index], key));
  }

  /** Two layers with equal entries still differ if only one is shown. */
  private sameLayer(a: PdfDict, b: PdfDict): boolean {
    const { original, candidate } = this.layers;
    const isLayer = original.isListed(a) || candidate.isListed(b) || /^OC(G|MD)$/.test(this.a.name(a, 'Type') ?? '');
    return !isLayer || (original.regular && candidate.regular && sameData(original.shown(a), candidate.shown(b)));
  }

  /** Remembers the answer. Cycles are equal if they close at the same point on both sides. */
  private once(a: object, b: object, compare: () => boolean): boolean {
    const known = this.known.get(a, b);
    if (known !== undefined) return known;
    if (this.active.has(a) || this.active.has(b)) {
      this.assuming = true;
      return this.active.get(a) === b;
    }
    const mark = this.provisional.length;
    this.active.set(a, b).set(b, a);
    let equal = false;
    try {
      equal = compare();
      return equal;
    } finally {
      this.active.delete(a);
      this.active.delete(b);
      this.known.set(a, b, equal);
      if (!equal) for (const [first, second] of this.provisional.splice(mark)) this.known.set(first, second, undefined);
      else if (this.assuming) this.provisional.push([a, b]);
      if (this.active.size === 0) {
        this.provisional.length = 0;
        this.assuming = false;
      }
    }
  }
}
