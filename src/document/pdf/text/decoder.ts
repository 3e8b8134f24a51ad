import * as library from '#libpdf/text';
import { decodeName, type Objects, type PdfDict, PdfStream, type Stored } from '../objects/objects.js';

/** Reads a stream's data, and deals with any fault in it. */
export type ReadStream = (stream: PdfStream) => Uint8Array;

export interface Glyph {
  text: string;
  /** In thousandths of the font size. */
  width: number;
  /** Whether word spacing applies to it. */
  isSpace: boolean;
}

export type Decoder = (bytes: Uint8Array) => Glyph[];

/** All that decoding needs. Font programs are left out: they are large, and parsing them can fail. */
const NEEDED_ENTRIES = new Set(
  `BaseEncoding BaseFont DescendantFonts Differences DW Encoding FirstChar FontDescriptor LastChar MissingWidth Subtype
   W Widths`.split(/\s+/),
);
/** A font's descendant's list of widths lies this deep. */
const MAX_DEPTH = 5;

/** A code without a known character reads as `⟨1f⟩`, so that a change to it still shows. */
export function makeDecoder(objects: Objects, dict: PdfDict, read: ReadStream): Decoder {
  const font = library.parseFont(forLibrary(objects, dict, read, 0) as library.PdfDict);
  const mapStream = objects.stream(dict, 'ToUnicode');
  const map = mapStream && library.parseToUnicode(read(mapStream));
  const subtype = objects.name(dict, 'Subtype');
  // The library takes any composite font's codes for Unicode, which holds only where a name says so.
  const isUnicode = /UCS2|UTF16/.test(objects.name(dict, 'Encoding') ?? '') || objects.name(dict, 'ToUnicode');
  const hasEncoding = subtype !== 'Type0' || isUnicode;
  const scale = subtype === 'Type3' ? (objects.numbers(dict, 'FontMatrix')?.[0] ?? 0.001) * 1000 : 1;

  const glyphs = new Map<number, Glyph>();
  const glyphOf = ({ code, length }: { code: number; length: number }): Glyph => {
    let glyph = glyphs.get(code);
    if (!glyph) {
      const text = map?.get(code) ?? ((hasEncoding && font.toUnicode(code)) || `⟨${code.toString(16)}⟩`);
      glyph = { text, width: font.getWidth(code) * scale, isSpace: length === 1 && code === 32 };
      glyphs.set(code, glyph);
    }
    return glyph;
  };
  return (bytes) => font.decode(bytes).map(glyphOf);
}

type LibraryObject = library.PdfArray | library.PdfDict | library.PdfName | library.PdfNumber;

function forLibrary(objects: Objects, stored: Stored, read: ReadStream, depth: number): LibraryObject {
  const value = depth > MAX_DEPTH ? null : objects.resolve(stored);
  const convert = (inner: Stored): LibraryObject => forLibrary(objects, inner, read, depth + 1);
  if (typeof value === 'string') return library.PdfName.of(decodeName(value));
  if (Array.isArray(value)) return new library.PdfArray(value.map(convert));
  if (value instanceof PdfStream) return new library.PdfStream([], read(value));
  if (!(value instanceof Map)) return library.PdfNumber.of(typeof value === 'number' ? value : 0);
  const needed = [...value].filter(([key]) => NEEDED_ENTRIES.has(key));
  return new library.PdfDict(needed.map(([key, inner]) => [key, convert(inner)]));
}
