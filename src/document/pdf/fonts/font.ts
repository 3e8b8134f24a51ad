import type { Point } from '../../../model/box.js';
import { decodeName, type Objects, type PdfDict, type Stored } from '../objects/objects.js';
import { compositeCodes } from './composite.js';
import { CodedGlyph } from './glyph.js';
import { simpleCodes } from './simple.js';
import { FontSource, type ReadStream, SUBSET_TAGS } from './source.js';

export interface Font {
  dict: PdfDict;
  /** Without subset tags; '' if it has none. */
  name: string;
  /** True for Type 3. */
  embedded: boolean;
  vertical: boolean;
  /** Set if a CMap cannot be parsed. The glyphs then have no text. */
  fault: Error | undefined;
  /** A code always gives the same object. */
  decode(bytes: Uint8Array): readonly Glyph[];
}

export interface Glyph {
  code: number;
  /** By the Unicode map or the glyph's name; '' if the code has no known character. */
  readonly text: string;
  /** In ems, as Poppler advances. In a vertical font it is along y, and mostly negative. */
  advance: number;
  /** The outline's offset from the pen, in ems. Zero unless the font is vertical. */
  origin: Point;
  /** Whether word spacing applies to it. */
  isSpace: boolean;
  /** False if Poppler may cut the string into other codes, or advance by another amount. */
  placed: boolean;
  /** What structure snapshots go by; it is part of their stored format. The width is in thousandths of an em. */
  readonly snapshotText: string;
  readonly snapshotWidth: number;
  /** Glyphs with equal ids, in any files, are the same pixels at the same place, size and paint. Not for Type 3. */
  readonly id: string;
  /** Glyphs with equal text ids and advances are the same characters in the same box to `pdftotext`. */
  readonly textId: string;
  /**
   * Contours as flat lists of x and y that end where they start, in ems, with y up. Empty for a blank glyph.
   * Undefined if the font is not embedded, is Type 3 or is unreadable, or if we cannot tell which glyph Poppler picks.
   */
  readonly outline: number[][] | undefined;
  /** In a font that is not embedded: which glyph of which face it asks for, however the two are spelt or encoded. */
  readonly substitute: string | undefined;
  procedure?: Procedure;
}

/** What draws a glyph of a Type 3 font. */
export interface Procedure {
  /** Should lead to a stream. */
  stream: Stored;
  matrix: number[];
  /** The font's bounding box, by which Poppler sizes the bitmap that it keeps of the glyph. */
  box: number[] | undefined;
  resources: PdfDict | undefined;
}

/** Reads the font's program only once a glyph needs it. Throws only what `read` throws. */
export function readFont(objects: Objects, dict: PdfDict, read: ReadStream): Font {
  const source = new FontSource(objects, dict, read);
  const codes = source.subtype === 'Type0' ? compositeCodes(source) : simpleCodes(source);
  /** By a code's bytes, after a leading 1 that keeps codes of different lengths apart. */
  const known = new Map<number, [Glyph]>();
  const glyphAt = (bytes: Uint8Array, start: number, end: number): [Glyph] => {
    let key = 1;
    for (let at = start; at < end; at++) key = key * 256 + (bytes[at] as number);
    let alone = known.get(key);
    if (!alone) {
      alone = [new CodedGlyph(source, codes.entry(bytes.subarray(start, end)), key)];
      known.set(key, alone);
    }
    return alone;
  };
  return {
    dict,
    name: decodeName(source.name).replace(SUBSET_TAGS, ''),
    embedded: source.embedded,
    vertical: codes.vertical,
    fault: source.characters.fault,
    decode(bytes: Uint8Array): readonly Glyph[] {
      const glyphs: Glyph[] = [];
      for (let at = 0, end = 0; at < bytes.length; at = end) {
        end = Math.min(at + codes.lengthAt(bytes, at), bytes.length);
        const alone = glyphAt(bytes, at, end);
        // Some writers give every glyph a string of its own.
        if (at === 0 && end === bytes.length) return alone;
        glyphs.push(alone[0]);
      }
      return glyphs;
    },
  };
}
