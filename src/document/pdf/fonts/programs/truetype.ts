import { digest } from '../../objects/digest.js';
import { Unreadable } from '../../objects/objects.js';
import { type Names, winAnsiNames } from '../encodings.js';
import { once } from '../lazy.js';
import type { Choice, CodeRequest, Program } from './program.js';
import { tableDirectory } from './sfnt.js';
import { characterMaps, chooseGlyph, glyphNames } from './truetype-codes.js';
import { componentsOf, drawGlyph, type GlyphData, MAX_COMPONENTS } from './truetype-outline.js';

/** Tables that a subset rewrites, and that play no part in drawing a glyph beyond what `describe` and `face` cover. */
const PER_SUBSET = new Set(
  `glyf loca hmtx maxp post OS/2 vhea vmtx hdmx LTSH VDMX DSIG
   GDEF GPOS GSUB BASE JSTF MATH kern morx Zapf EBDT EBLC bdat bloc`.split(/\s+/),
);
/** Tables that hold nothing by glyph number. Hints count, as FreeType forces them on a few fonts, known by name. */
const SHARED = new Set(['cvt ', 'fpgm', 'prep', 'gasp', 'FFTM', 'PCLT', 'meta', 'STAT', 'LINO']);
/** In one byte or two to a letter. */
const SUBSET_TAG = /[A-Z]{6}\+|(\0[A-Z]){6}\0\+/g;

export class TrueType implements Program {
  private readonly count: number;
  private readonly hasLongOffsets: boolean;
  private readonly maps = once(() => characterMaps(this.tables.get('cmap')));
  private readonly names = once(() => glyphNames(this.tables.get('post')));

  constructor(
    private readonly data: Buffer,
    private readonly tables: Map<string, Buffer>,
  ) {
    this.count = this.table('maxp').readUInt16BE(4);
    this.hasLongOffsets = this.table('head').readUInt16BE(50) !== 0;
  }

  encoding(): { names: Names; sure: boolean } {
    return { names: winAnsiNames(), sure: true };
  }

  byCode(request: CodeRequest): Choice | undefined {
    return chooseGlyph(this.maps(), this.names, request);
  }

  byCid(cid: number, mapped: number | undefined): Choice {
    return { glyph: mapped ?? cid, sure: true };
  }

  face(): string | undefined {
    const { data, tables, count } = this;
    const directory = tableDirectory(data);
    if (directory.length !== tables.size || directory.some(({ end }) => end > data.length)) return undefined;
    // One bad offset may make a reader refuse the whole font.
    for (let glyph = 0; glyph < count; glyph++) if (this.offset(glyph) > this.offset(glyph + 1)) return undefined;
    if (this.offset(count) > this.table('glyf').length) return undefined;
    const parts = [...tables].map(([tag, table]) => `${tag} ${this.describeTable(tag, table)}`);
    return `${hex(data, 0, 4)} ${hex(this.table('maxp'), 0, 4)} ${this.table('maxp').length} ${parts.sort()}`;
  }

  describe(glyph: number): string {
    let components = 0;
    const describe = (number: number): string => {
      if (components++ > MAX_COMPONENTS) throw new Unreadable('a glyph has too many components');
      const { data, bearing } = this.glyph(number);
      let description = `${bearing} `;
      let done = 0;
      for (const { glyph, numberAt } of componentsOf(data)) {
        description += `${hex(data, done, numberAt)}(${describe(glyph)})`;
        done = numberAt + 2;
      }
      return description + hex(data, done);
    };
    return describe(glyph);
  }

  outline(glyph: number): number[][] {
    const scale = 1 / this.table('head').readUInt16BE(18);
    return drawGlyph(glyph, (number) => this.glyph(number)).outline([scale, 0, 0, scale, 0, 0]);
  }

  private describeTable(tag: string, table: Buffer): string {
    // Even an unused character map can make Poppler refuse the font.
    if (tag === 'cmap')
      return this.maps()
        .map(({ id }) => id)
        .join(' ');
    if (PER_SUBSET.has(tag)) return `${table.length > 0}`;
    // The bounding box counts: it decides at what size Poppler snaps glyphs to whole pixels.
    // Left out: the checksum, dates, offset size, and the extremes and count of the glyphs' metrics.
    if (tag === 'head') return `${table.length} ${hex(table, 0, 4)} ${hex(table, 12, 20)} ${hex(table, 36, 50)}`;
    if (tag === 'hhea') return `${table.length} ${hex(table, 0, 10)} ${hex(table, 18, 34)}`;
    if (tag === 'name') return digest(table.toString('latin1').replace(SUBSET_TAG, '+'));
    if (SHARED.has(tag)) return digest(table);
    throw new Unreadable('the font has tables that are compared only whole');
  }

  private glyph(number: number): GlyphData {
    const [start, end] = [this.offset(number), this.offset(number + 1)];
    const outlines = this.table('glyf');
    if (number >= this.count || start > end || end > outlines.length) {
      throw new Unreadable('a glyph lies outside the font');
    }
    const metrics = this.table('hmtx');
    const full = this.table('hhea').readUInt16BE(34);
    const at = number < full ? 4 * number + 2 : 2 * (number + full);
    const bearing = full > 0 && at + 2 <= metrics.length ? metrics.readInt16BE(at) : 0;
    return { data: outlines.subarray(start, end), bearing };
  }

  private offset(glyph: number): number {
    const offsets = this.table('loca');
    return this.hasLongOffsets ? offsets.readUInt32BE(4 * glyph) : 2 * offsets.readUInt16BE(2 * glyph);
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
