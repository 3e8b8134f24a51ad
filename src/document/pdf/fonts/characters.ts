import * as library from '#libpdf/text';
import { decodeName, type Objects, type PdfDict, PdfStream, type Stored } from '../objects/objects.js';
import { once } from './lazy.js';
import { isPlainUnicodeMap, withoutStrayMarks } from './plain-cmap.js';

/** The text of a font's codes, and their widths as structure snapshots take them. */
export interface Characters {
  /** Set if the library could not parse the font. */
  fault?: Error;
  /** '' for a code without a known character. */
  text(code: number): string;
  /** By the Unicode map alone. */
  mapped(code: number): string | undefined;
  /** Whether Poppler surely reads the Unicode map, if there is one, as we do. */
  isPlain(): boolean;
  /** In thousandths of the font size. */
  width(code: number): number;
}

/** All that decoding needs. Font programs are left out: they are large, and parsing them can fail. */
const NEEDED_ENTRIES = new Set(
  `BaseEncoding BaseFont DescendantFonts Differences DW Encoding FirstChar FontDescriptor LastChar MissingWidth Subtype
   W Widths`.split(/\s+/),
);
/** A font's descendant's list of widths lies this deep. */
const MAX_DEPTH = 5;

type Read = (stream: PdfStream) => Uint8Array;

export function readCharacters(objects: Objects, dict: PdfDict, read: Read): Characters {
  const converted = forLibrary(objects, dict, read, 0) as library.PdfDict;
  const mapStream = objects.stream(dict, 'ToUnicode');
  const mapData = mapStream && read(mapStream);
  const subtype = objects.name(dict, 'Subtype');
  const mapName = objects.name(dict, 'ToUnicode');
  // The library takes any composite font's codes for Unicode, which holds only where a name says so.
  const hasEncoding = subtype !== 'Type0' || /UCS2|UTF16/.test(objects.name(dict, 'Encoding') ?? '') || mapName;
  const scale = subtype === 'Type3' ? (objects.numbers(dict, 'FontMatrix')?.[0] ?? 0.001) * 1000 : 1;
  try {
    const font = library.parseFont(converted);
    const map = mapData && library.parseToUnicode(withoutStrayMarks(mapData));
    return {
      text: (code) => map?.get(code) ?? (hasEncoding ? font.toUnicode(code) : ''),
      mapped: (code) => map?.get(code),
      isPlain: once(() => (mapData ? isPlainUnicodeMap(mapData, subtype === 'Type0' ? 2 : 1) : !mapName)),
      width: (code) => font.getWidth(code) * scale,
    };
  } catch (error) {
    return { fault: error as Error, text: () => '', mapped: () => undefined, isPlain: () => false, width: () => 0 };
  }
}

type LibraryObject = library.PdfArray | library.PdfDict | library.PdfName | library.PdfNumber;

function forLibrary(objects: Objects, stored: Stored, read: Read, depth: number): LibraryObject {
  const value = depth > MAX_DEPTH ? null : objects.resolve(stored);
  const convert = (inner: Stored): LibraryObject => forLibrary(objects, inner, read, depth + 1);
  if (typeof value === 'string') return library.PdfName.of(decodeName(value));
  if (Array.isArray(value)) return new library.PdfArray(value.map(convert));
  if (value instanceof PdfStream) return new library.PdfStream([], withoutStrayMarks(read(value)));
  if (!(value instanceof Map)) return library.PdfNumber.of(typeof value === 'number' ? value : 0);
  const needed = [...value].filter(([key]) => NEEDED_ENTRIES.has(key));
  return new library.PdfDict(needed.map(([key, inner]) => [key, convert(inner)]));
}
