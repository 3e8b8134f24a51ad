import { MAC_GLYPH_NAMES } from '#libpdf/text';
import { Unreadable } from '../../objects/objects.js';
import { macRomanNames, unicodeOf } from '../encodings.js';
import { once } from '../lazy.js';
import type { Choice, CodeRequest } from './program.js';

export interface CharacterMap {
  /** Its platform and encoding, such as `3/1`. */
  id: string;
  /** 0 if the character has no glyph. */
  glyphOf(character: number): number;
}

const SYMBOL_OFFSET = 0xf000;

/** The glyph of a simple font's code, by the character map that Poppler prefers, and then by name. */
export function chooseGlyph(
  maps: CharacterMap[],
  names: () => Map<string, number>,
  request: CodeRequest,
): Choice | undefined {
  const choice = throughMaps(maps, request);
  if (!choice || choice.glyph > 0) return choice;
  const named = names().get(request.name ?? '');
  if (named) return { glyph: named, sure: false };
  // After a guess, glyph 0 most likely means that the guess was wrong.
  return choice.sure ? { glyph: 0, sure: request.name !== undefined } : undefined;
}

function throughMaps(maps: CharacterMap[], request: CodeRequest): Choice | undefined {
  const { code, name, hasEncoding, isMacRoman, isSymbolic } = request;
  const unicode = maps.findLast(({ id }) => id === '3/1' || id.startsWith('0/'));
  const mac = maps.findLast(({ id }) => id === '1/0');
  const symbol = maps.findLast(({ id }) => id === '3/0');
  const byCode = (map = maps[0]): Choice => ({
    glyph: map?.glyphOf(code) || map?.glyphOf(SYMBOL_OFFSET + code) || 0,
    sure: true,
  });
  const byMacName = (map: CharacterMap): Choice => {
    const macCode = name === undefined ? -1 : macRomanNames().indexOf(name);
    return { glyph: macCode < 0 ? 0 : map.glyphOf(macCode), sure: name !== undefined };
  };
  if (!hasEncoding) return byCode(symbol ?? mac);
  if (unicode) {
    const choice = byUnicode(unicode, request);
    // Versions of Poppler differ in which of these two maps they prefer.
    return isMacRoman && mac && byMacName(mac).glyph !== choice.glyph ? undefined : choice;
  }
  if (mac && (isMacRoman || !isSymbolic)) return byMacName(mac);
  return byCode(isSymbolic ? (symbol ?? mac) : undefined);
}

function byUnicode(map: CharacterMap, { name = '', text }: CodeRequest): Choice {
  const known = unicodeOf(name);
  if (known) return { glyph: map.glyphOf(known), sure: true };
  // Poppler knows more names than we do. Failing those, it takes the code's text.
  const spelt = /^uni([\dA-F]{4})$/.exec(name)?.[1];
  const guess = text?.codePointAt(0) ?? (spelt && Number.parseInt(spelt, 16));
  return { glyph: guess ? map.glyphOf(guess) : 0, sure: false };
}

export function characterMaps(table: Buffer | undefined): CharacterMap[] {
  if (!table?.length) return [];
  return Array.from({ length: table.readUInt16BE(2) }, (_, index) => {
    const id = `${table.readUInt16BE(4 + 8 * index)}/${table.readUInt16BE(6 + 8 * index)}`;
    const map = table.subarray(table.readUInt32BE(8 + 8 * index));
    if (map.length < 4 || map.readUInt16BE(2) > map.length) throw new Unreadable('odd character map');
    const lookUp = once(() => readMap(map));
    return { id, glyphOf: (character) => lookUp()(character) };
  });
}

function readMap(map: Buffer): (character: number) => number {
  const word = (at: number): number => map.readUInt16BE(at);
  const format = word(0);
  if (format === 0) return (character) => (character < Math.min(256, word(2) - 6) ? map.readUInt8(6 + character) : 0);
  if (format === 6) {
    return (character) =>
      character >= word(6) && character < word(6) + word(8) ? word(10 + 2 * (character - word(6))) : 0;
  }
  if (format === 12) return groupMap(map);
  const size = word(6);
  const ends = Array.from({ length: format === 4 ? size / 2 : 0 }, (_, index) => word(14 + 2 * index));
  if (ends.at(-1) !== 0xffff || !rises(ends)) throw new Unreadable('odd character map');
  return (character) => {
    if (character > 0xffff) return 0;
    const at = 16 + size + 2 * ends.findIndex((end) => end >= character);
    const [start, delta, offset] = [word(at), word(at + size), word(at + 2 * size)];
    if (character < start) return 0;
    const base = offset === 0 ? character : word(at + 2 * size + offset + 2 * (character - start));
    return offset !== 0 && base === 0 ? 0 : (base + delta) & 0xffff;
  };
}

function groupMap(map: Buffer): (character: number) => number {
  const field = (group: number, index: number): number => map.readUInt32BE(16 + 12 * group + 4 * index);
  const ends = Array.from({ length: Math.min(map.readUInt32BE(12), map.length) }, (_, group) => field(group, 1));
  if (!rises(ends)) throw new Unreadable('odd character map');
  return (character) => {
    const group = ends.findIndex((end) => end >= character);
    return group < 0 || character < field(group, 0) ? 0 : field(group, 2) + character - field(group, 0);
  };
}

function rises(values: number[]): boolean {
  return values.every((value, index) => value > (values[index - 1] ?? -1));
}

/** The glyphs by their names in the `post` table. */
export function glyphNames(table: Buffer | undefined): Map<string, number> {
  const format = table && table.length >= 4 ? table.readUInt32BE(0) : 0;
  if (format === 0x10000) return new Map(MAC_GLYPH_NAMES.map((name, glyph) => [name, glyph]));
  if (format === 0x28000) throw new Unreadable('the glyph names are in an obsolete format');
  if (!table || format !== 0x20000) return new Map();
  const count = table.readUInt16BE(32);
  const names = [...MAC_GLYPH_NAMES];
  for (let at = 34 + 2 * count; at < table.length; at += 1 + table.readUInt8(at)) {
    names.push(table.toString('latin1', at + 1, at + 1 + table.readUInt8(at)));
  }
  return new Map(
    Array.from({ length: count }, (_, glyph) => [names[table.readUInt16BE(34 + 2 * glyph)] || '.notdef', glyph]),
  );
}
