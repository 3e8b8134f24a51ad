import { decodeName, type Objects, type PdfDict } from '../objects/objects.js';
import { compositeCodes } from './composite.js';
import { CodedGlyph, type Glyph } from './glyph.js';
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
