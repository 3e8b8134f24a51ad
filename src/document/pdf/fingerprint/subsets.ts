import { type Objects, type PdfDict, Unreadable } from '../objects/objects.js';
import { decodeWhole } from '../objects/streams.js';
import { TrueType } from '../objects/truetype.js';
import { keys, type Matcher } from './matcher.js';
import type { SameText } from './operations.js';
import { readToUnicode } from './to-unicode.js';

/** What follows from the choice of glyphs. It is compared glyph by glyph, or is not read for an embedded font. */
const VARIES_IN_FONT = keys('Name ToUnicode FirstChar LastChar Widths DescendantFonts FontDescriptor W DW CIDToGIDMap');
const VARIES_IN_DESCRIPTOR = keys('FontFile2 CIDSet CharSet FontBBox StemV CapHeight XHeight AvgWidth MaxWidth');
/** The characters of WinAnsiEncoding from code 128 to 159; a space stands for an unused code. */
const WIN_ANSI_HIGH = '€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ';
const SPACE_CODE = 32;
const SYMBOLIC = 4;
/** Writers that place each glyph by itself repeat the same few short strings. */
const SHORT_STRING_BYTES = 8;

interface Subset {
  descendant?: PdfDict;
  descriptor: PdfDict;
  program: TrueType;
  codeBytes: 1 | 2;
  /** A code's outline, width and text. Throws Unreadable where Poppler would have to guess. */
  describe(code: number): string;
}

/** Compares text in two subsets of one font by the glyphs that it shows. False if the fonts differ in more. */
export function matchSubsets(matcher: Matcher, fontA: PdfDict, fontB: PdfDict): SameText | false {
  if (!matcher.sameEntries(fontA, fontB, VARIES_IN_FONT)) return false;
  const a = readSubset(matcher.a, fontA);
  const b = readSubset(matcher.b, fontB);
  const sameFace =
    matcher.sameEntries(a.descendant, b.descendant, VARIES_IN_FONT) &&
    matcher.sameEntries(a.descriptor, b.descriptor, VARIES_IN_DESCRIPTOR) &&
    a.program.face() === b.program.face();
  if (!sameFace) return false;

  const equalCodes = new Set<number>();
  const equalStrings = new Map<string, string>();
  return (lexerA, lexerB, spacing) => {
    const key = !spacing && lexerA.end - lexerA.start <= SHORT_STRING_BYTES ? lexerA.text() : undefined;
    if (key && equalStrings.get(key) === lexerB.text()) return true;
    const [first, second] = [lexerA.string(), lexerB.string()];
    if (first.length !== second.length || first.length % a.codeBytes !== 0) return false;
    for (let at = 0; at < first.length; at += a.codeBytes) {
      const [codeA, codeB] = [codeAt(first, at, a.codeBytes), codeAt(second, at, a.codeBytes)];
      if (spacing && (codeA === SPACE_CODE) !== (codeB === SPACE_CODE)) return false;
      const both = codeA * 0x10000 + codeB;
      if (!equalCodes.has(both) && a.describe(codeA) !== b.describe(codeB)) return false;
      equalCodes.add(both);
    }
    if (key && !lexerA.ambiguous && !lexerB.ambiguous) equalStrings.set(key, lexerB.text());
    return true;
  };
}

function codeAt(string: Uint8Array, at: number, bytes: number): number {
  return bytes === 1 ? (string[at] as number) : (string[at] as number) * 256 + (string[at + 1] as number);
}

function readSubset(objects: Objects, font: PdfDict): Subset {
  const descendant = objects.entries(objects.array(font, 'DescendantFonts')?.[0]);
  const kind = [font, descendant].map((dict) => objects.name(dict, 'Subtype') ?? '').join(' ');
  const encoding = objects.get(font, 'Encoding');
  const composite = kind === 'Type0 CIDFontType2' && encoding === 'Identity-H';
  const simple = kind === 'TrueType ' && !descendant && (encoding === null || encoding === 'WinAnsiEncoding');
  const descriptor = objects.dict(descendant ?? font, 'FontDescriptor');
  const file = objects.stream(descriptor, 'FontFile2');
  if (!(composite || simple) || !descriptor || !file || descriptor.has('FontFile') || descriptor.has('FontFile3')) {
    throw new Unreadable('the font is of a kind that is compared only whole');
  }
  const program = new TrueType(decodeWhole(objects, file));
  const codeBytes = composite ? 2 : 1;
  const unicodeMap = objects.stream(font, 'ToUnicode');
  if (!unicodeMap && objects.get(font, 'ToUnicode') !== null) throw new Unreadable('odd Unicode map');
  const texts = unicodeMap && readToUnicode(decodeWhole(objects, unicodeMap), codeBytes);
  const glyphOf = descendant ? compositeGlyphs(objects, descendant, program) : simpleGlyphs(objects, font, program);
  return {
    descendant,
    descriptor,
    program,
    codeBytes,
    // Without a Unicode map, Poppler derives the text from the code.
    describe: (code) => `${texts?.get(code) ?? `code ${code} ${!texts}`} ${glyphOf(code)}`,
  };
}

function compositeGlyphs(objects: Objects, font: PdfDict, program: TrueType): (code: number) => string {
  const mapStream = objects.stream(font, 'CIDToGIDMap');
  const map = mapStream && decodeWhole(objects, mapStream);
  const widths = compositeWidths(objects, font);
  // Some versions of Poppler ignore a default width that is no integer.
  const fallback = font.has('DW') ? (objects.integer(font, 'DW') ?? `default ${objects.number(font, 'DW')}`) : 1000;
  return (code) => `${widths.get(code) ?? fallback} ${program.glyph(map ? map.readUInt16BE(2 * code) : code)}`;
}

function compositeWidths(objects: Objects, font: PdfDict): Map<number, number> {
  const widths = new Map<number, number>();
  const set = (code: unknown, offset: number, width: unknown): void => {
    const valid = typeof code === 'number' && Number.isInteger(code) && code >= 0 && code + offset <= 0xffff;
    if (!valid || typeof width !== 'number' || widths.has(code + offset)) throw new Unreadable('odd widths');
    widths.set(code + offset, width);
  };
  const items = objects.array(font, 'W') ?? [];
  for (let at = 0; at < items.length; at += 2) {
    const [first, next] = [objects.direct(items[at]), objects.direct(items[at + 1])];
    if (Array.isArray(next)) {
      for (const [offset, width] of next.entries()) set(first, offset, objects.resolve(width));
      continue;
    }
    const count = typeof next === 'number' && typeof first === 'number' ? next - first + 1 : 0;
    if (!Number.isInteger(count) || count < 1) throw new Unreadable('odd widths');
    for (let offset = 0; offset < count; offset++) set(first, offset, objects.resolve(items[at + 2]));
    at++;
  }
  return widths;
}

/** Which character map Poppler picks depends on the font's flags and on its version, so the glyph of each counts. */
function simpleGlyphs(objects: Objects, font: PdfDict, program: TrueType): (code: number) => string {
  const first = objects.integer(font, 'FirstChar') ?? -1;
  const last = objects.integer(font, 'LastChar') ?? -1;
  const widths = objects.numbers(font, 'Widths');
  const maps = program.characterMaps();
  if (first < 0 || last > 255 || maps.length === 0) throw new Unreadable('odd font');
  const symbolic = (objects.integer(objects.dict(font, 'FontDescriptor'), 'Flags') ?? 0) & SYMBOLIC;
  // Unless codes lead straight to glyphs, they stand for characters, and cannot be exchanged.
  const straight = symbolic && objects.get(font, 'Encoding') === null && !maps.some(({ kind }) => kind === 'unicode');
  return (code) => {
    const width = code <= last ? widths?.[code - first] : undefined;
    const unicode = code >= 128 && code < 160 ? WIN_ANSI_HIGH.charCodeAt(code - 128) : code;
    const glyphs = maps.map(({ id, kind, glyphOf }) => {
      const known = straight || (code >= 32 && code < 127) || (kind !== 'mac' && unicode > 160 && unicode !== 173);
      const direct = glyphOf(code) || glyphOf(0xf000 + code);
      const glyph = kind === 'unicode' ? glyphOf(unicode) : direct;
      // At glyph 0, Poppler goes on to search by name.
      if (width === undefined || glyph === 0 || !known) throw new Unreadable('a code has no plain glyph');
      return `${id} ${program.glyph(glyph)} ${direct === glyph || program.glyph(direct)}`;
    });
    return `${straight ? '' : code} ${width} ${glyphs}`;
  };
}
