import { Unreadable } from './objects.js';

/** Tables that a subset rewrites, and that play no part in drawing a glyph beyond what `glyph` and `face` cover. */
const PER_SUBSET = new Set('glyf loca hmtx maxp post OS/2 GDEF GPOS GSUB kern hdmx LTSH VDMX DSIG'.split(' '));
/** Tables that hold nothing by glyph number. */
const SHARED = new Set(['cvt ', 'fpgm', 'prep', 'gasp', 'name', 'FFTM', 'PCLT', 'meta', 'STAT']);
const MAX_COMPONENT_DEPTH = 4;
const [WORD_ARGUMENTS, ONE_SCALE, MORE_COMPONENTS, TWO_SCALES, MATRIX] = [0x01, 0x08, 0x20, 0x40, 0x80];

export interface CharacterMap {
  id: string;
  kind: 'unicode' | 'mac' | 'other';
  /** 0 if the character has no glyph. */
  glyphOf(character: number): number;
}

/** Where each table of a TrueType or OpenType font claims to lie. Empty for data of another kind. */
export function tableDirectory(data: Buffer): { tag: string; start: number; end: number }[] {
  if (data.length < 12 || !['\0\x01\0\0', 'true', 'OTTO'].includes(data.toString('latin1', 0, 4))) return [];
  const count = Math.min(data.readUInt16BE(4), (data.length - 12) >> 4);
  return Array.from({ length: count }, (_, index) => {
    const at = 12 + 16 * index;
    const start = data.readUInt32BE(at + 8);
    return { tag: data.toString('latin1', at, at + 4), start, end: start + data.readUInt32BE(at + 12) };
  });
}

/** Describes the parts of a TrueType font that decide a glyph's look. Throws at anything unusual or out of bounds. */
export class TrueType {
  private readonly tables = new Map<string, Buffer>();

  constructor(private readonly data: Buffer) {
    for (const { tag, start, end } of tableDirectory(data)) {
      if (end > data.length || this.tables.has(tag)) throw new Unreadable('odd font tables');
      this.tables.set(tag, data.subarray(start, end));
    }
  }

  /** What all subsets of a font have in common. */
  face(): string {
    const parts = [...this.tables].map(([tag, table]) => {
      // Even an unused character map can make Poppler refuse the font.
      if (tag === 'cmap')
        return this.characterMaps()
          .map(({ id }) => id)
          .join(' ');
      if (PER_SUBSET.has(tag)) return `${tag} ${table.length > 0}`;
      // The bounding box counts: it decides at what size Poppler snaps glyphs to whole pixels.
      // Left out: the checksum, dates, offset size, and the extremes and count of the glyphs' metrics.
      if (tag === 'head') return `${table.length} ${hex(table, 0, 4)} ${hex(table, 12, 20)} ${hex(table, 36, 50)}`;
      if (tag === 'hhea') return `${table.length} ${hex(table, 0, 10)} ${hex(table, 18, 34)}`;
      if (SHARED.has(tag)) return `${tag} ${hex(table)}`;
      throw new Unreadable('the font has tables that are compared only whole');
    });
    // One bad offset may make a reader refuse the whole font.
    const counts = this.table('maxp');
    for (let number = 0; number < counts.readUInt16BE(4); number++) this.outline(number);
    return `${hex(this.data, 0, 4)} ${hex(counts, 0, 4)} ${counts.length} ${parts.sort()}`;
  }

  /** A glyph's metrics and outline, with its components in place of their numbers. */
  glyph(number: number, depth = 0): string {
    const outline = this.outline(number);
    const metrics = this.table('hmtx');
    const full = this.table('hhea').readUInt16BE(34);
    const advance = metrics.readUInt16BE(4 * Math.min(number, full - 1));
    const bearing = metrics.readInt16BE(number < full ? 4 * number + 2 : 2 * (number + full));
    let description = `${number === 0} ${advance} ${bearing} `;
    if (outline.length === 0 || outline.readInt16BE(0) >= 0) return description + hex(outline);
    if (depth >= MAX_COMPONENT_DEPTH) throw new Unreadable('a glyph is nested too deeply');
    let done = 0;
    for (let at = 10, flags = MORE_COMPONENTS; flags & MORE_COMPONENTS; ) {
      flags = outline.readUInt16BE(at);
      description += `${hex(outline, done, at + 2)}(${this.glyph(outline.readUInt16BE(at + 2), depth + 1)})`;
      done = at + 4;
      const scales = flags & ONE_SCALE ? 2 : flags & TWO_SCALES ? 4 : flags & MATRIX ? 8 : 0;
      at = done + (flags & WORD_ARGUMENTS ? 4 : 2) + scales;
    }
    return description + hex(outline, done);
  }

  characterMaps(): CharacterMap[] {
    const table = this.table('cmap');
    return Array.from({ length: table.readUInt16BE(2) }, (_, index) => {
      const platform = table.readUInt16BE(4 + 8 * index);
      const id = `${platform}/${table.readUInt16BE(6 + 8 * index)}`;
      const map = table.subarray(table.readUInt32BE(8 + 8 * index));
      if (map.length < 4 || map.readUInt16BE(2) > map.length) throw new Unreadable('odd character map');
      const kind = platform === 0 || id === '3/1' ? 'unicode' : id === '1/0' ? 'mac' : 'other';
      return { id, kind, glyphOf: (character) => lookUp(map, character) };
    });
  }

  private outline(number: number): Buffer {
    const offsets = this.table('loca');
    const long = this.table('head').readUInt16BE(50) !== 0;
    const offset = (index: number): number =>
      long ? offsets.readUInt32BE(4 * index) : 2 * offsets.readUInt16BE(2 * index);
    const [start, end] = [offset(number), offset(number + 1)];
    const outlines = this.table('glyf');
    if (number >= this.table('maxp').readUInt16BE(4) || start > end || end > outlines.length) {
      throw new Unreadable('a glyph lies outside the font');
    }
    return outlines.subarray(start, end);
  }

  private table(tag: string): Buffer {
    const table = this.tables.get(tag);
    if (!table) throw new Unreadable(`the font has no ${tag} table`);
    return table;
  }
}

function hex(data: Buffer, start?: number, end?: number): string {
  return data.toString('hex', start, end);
}

function lookUp(map: Buffer, character: number): number {
  const word = (at: number): number => map.readUInt16BE(at);
  const format = word(0);
  if (format === 0) return character < Math.min(256, word(2) - 6) ? map.readUInt8(6 + character) : 0;
  if (format === 6) {
    const index = character - word(6);
    return index >= 0 && index < word(8) ? word(10 + 2 * index) : 0;
  }
  const size = word(6);
  const ends = Array.from({ length: format === 4 ? size / 2 : 0 }, (_, index) => word(14 + 2 * index));
  if (ends.at(-1) !== 0xffff || ends.some((end, index) => end <= (ends[index - 1] ?? -1))) {
    throw new Unreadable('odd character map');
  }
  const at = 16 + size + 2 * ends.findIndex((end) => end >= character);
  const [start, delta, offset] = [word(at), word(at + size), word(at + 2 * size)];
  if (character < start) return 0;
  const base = offset === 0 ? character : word(at + 2 * size + offset + 2 * (character - start));
  return offset !== 0 && base === 0 ? 0 : (base + delta) & 0xffff;
}
