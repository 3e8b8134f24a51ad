import {
  FONT_GLYPH_WIDTHS,
  GLYPH_TO_UNICODE,
  getPredefinedEncoding,
  MAC_GLYPH_NAMES,
  WIN_ANSI_TO_UNICODE,
} from '#libpdf/text';
import type { Objects, PdfDict } from '../objects/objects.js';
import { once } from './lazy.js';

/** The name of each code's glyph. */
export type Names = (string | undefined)[];

/** What a simple font's dictionary says about its encoding. */
export interface Encoding {
  /** Only a name that Poppler heeds. */
  base: string | undefined;
  differences: Names | undefined;
}

const BASES = ['WinAnsiEncoding', 'MacRomanEncoding', 'MacExpertEncoding'];
/** The library's list of names lacks these, which TeX's fonts use. */
const LIGATURES = new Map(Object.entries({ ff: 0xfb00, ffi: 0xfb03, ffl: 0xfb04 }));
const CODES = Array.from({ length: 256 }, (_, code) => code);

export function readEncoding(objects: Objects, font: PdfDict): Encoding {
  const dict = objects.dict(font, 'Encoding');
  const written = dict ? objects.name(dict, 'BaseEncoding') : objects.name(font, 'Encoding');
  const base = BASES.find((name) => name === written);
  const items = objects.array(dict, 'Differences');
  const differences: Names = [];
  let code = 0;
  for (const item of items ?? []) {
    const value = objects.direct(item);
    if (typeof value === 'number' && Number.isInteger(value)) code = value;
    else if (typeof value === 'string' && code >= 0 && code < CODES.length) differences[code++] = value;
  }
  return { base, differences: items && differences };
}

/** Undefined for MacExpertEncoding, which we lack. */
export function baseNames(base: string): Names | undefined {
  if (base === 'WinAnsiEncoding') return winAnsiNames();
  return base === 'MacRomanEncoding' ? macRomanNames() : undefined;
}

/** The encoding that one of the standard fonts comes with. */
export function namesOfStandardFont(font: string): Names {
  if (font === 'Symbol') return symbolNames();
  return font === 'ZapfDingbats' ? dingbatNames() : standardNames();
}

export const standardNames = once(() => cffNames(0));

/** One of the two encodings that a CFF font can name by number. */
export function cffNames(id: number): Names {
  const encoding = getPredefinedEncoding(id);
  return CODES.map((code) => encoding.getName(code)).map((name) => (name === '.notdef' ? undefined : name));
}

export const winAnsiNames = once((): Names => {
  const names = new Map(Object.entries(GLYPH_TO_UNICODE).map(([name, unicode]) => [unicode, name]));
  names.set(0xa0, 'space').set(0xad, 'hyphen');
  return CODES.map((code) => names.get(WIN_ANSI_TO_UNICODE[code] ?? 0));
});

/** TrueType's standard glyph order is this encoding, after three glyphs of its own. */
export const macRomanNames = once(() => spread(MAC_GLYPH_NAMES.slice(3), (code) => code !== 127).with(0xca, 'space'));

// The metrics of these two list their glyphs in the order of their codes. Poppler lacks the later additions.
const symbolNames = once(() => pictureNames('Symbol', /^(Euro|apple)$/));
const dingbatNames = once(() => pictureNames('ZapfDingbats', /^a(8[5-9]|9[0-6]|20[56])$/));

/** Undefined for a name that we lack, and for those on which glyph lists disagree. */
export function unicodeOf(name: string): number | undefined {
  const isDisputed = /^(Delta|Omega|.commaaccent|a\d+)$/.test(name);
  const unicode = Object.hasOwn(GLYPH_TO_UNICODE, name) && !isDisputed ? GLYPH_TO_UNICODE[name] : undefined;
  const isPrivate = unicode !== undefined && unicode >= 0xe000 && unicode < 0xf900;
  return isPrivate ? undefined : unicode;
}

/** By Adobe's rules, as in `a.sc`, `f_i` and `uni0915`. Empty if a part of the name is unknown. */
export function textOfName(name: string): string {
  const points = name
    .replace(/\..*/, '')
    .split('_')
    .map((part) => {
      const hex = /^(?:uni|u)([\dA-F]{4})$/.exec(part)?.[1];
      return hex ? Number.parseInt(hex, 16) : (unicodeOf(part) ?? LIGATURES.get(part));
    });
  return points.every((point) => point !== undefined) ? String.fromCodePoint(...points) : '';
}

function pictureNames(font: string, lacking: RegExp): Names {
  const names = Object.keys(FONT_GLYPH_WIDTHS[font] ?? {}).filter((name) => !lacking.test(name));
  return spread(names, (code) => (code < 127 || code > 160) && code !== 240);
}

/** Gives the names, in their order, to the used codes from 32 on. */
function spread(names: string[], isUsed: (code: number) => boolean): Names {
  let next = 0;
  return CODES.map((code) => (code >= 32 && isUsed(code) ? names[next++] : undefined));
}
