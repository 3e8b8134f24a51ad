import type { Names } from '../encodings.js';

/** An embedded font file. Its functions throw Unreadable or RangeError at data that is odd or out of bounds. */
export interface Program {
  /** The names that it gives to codes, and whether Poppler surely reads the same. It does not throw. */
  encoding(): { names: Names; sure: boolean };
  /** Undefined where we cannot tell which glyph Poppler picks. */
  byCode(request: CodeRequest): Choice | undefined;
  /** `mapped` is the CID's entry in the font's CIDToGIDMap. It does not throw. */
  byCid(cid: number, mapped: number | undefined): Choice | undefined;
  /** What decides the look of all its glyphs, without what differs between subsets. Undefined if we cannot tell. */
  face(): string | undefined;
  /** The rest of what decides one glyph's look, with the parts that it calls in place of their numbers. */
  describe(glyph: number): string;
  outline(glyph: number): number[][];
}

export interface Choice {
  glyph: number;
  /** False if it is only most likely the one that Poppler picks. */
  sure: boolean;
}

/** A code of a simple font. */
export interface CodeRequest {
  code: number;
  name: string | undefined;
  /** By the Unicode map. */
  text: string | undefined;
  hasEncoding: boolean;
  isMacRoman: boolean;
  isSymbolic: boolean;
}

/** The glyph of a PostScript font that has a name. Poppler knows a second spelling of the f ligatures. */
export function glyphByName(glyphs: Map<string, number>, name = ''): number | undefined {
  return glyphs.get(name) ?? (/^f(f|f?[il])$/.test(name) ? glyphs.get([...name].join('_')) : undefined);
}

/** The place of each key in a list. Of equal keys, FreeType finds the first. */
export function placesOf<Key>(keys: Key[]): Map<Key, number> {
  return new Map(keys.map((key, place): [Key, number] => [key, place]).reverse());
}
