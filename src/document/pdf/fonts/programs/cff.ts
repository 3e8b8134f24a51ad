import { getPredefinedCharset, STANDARD_STRINGS } from '#libpdf/text';
import { multiply, toMatrix } from '../../../../model/matrix.js';
import { Unreadable } from '../../objects/objects.js';
import { cffNames, type Names, standardNames } from '../encodings.js';
import { CffCharstring } from './cff-charstring.js';
import {
  type Dict,
  EMPTY_INDEX,
  type Index,
  readCharset,
  readCodes,
  readDict,
  readIndex,
  readSelection,
} from './cff-tables.js';
import { ESCAPED } from './charstring.js';
import { type Choice, type CodeRequest, glyphByName, type Program, placesOf } from './program.js';

/** The glyphs of a CID-keyed font are divided among several of these. Any other font is just one. */
interface InnerFont {
  matrix: number[];
  subroutines: Index;
  description: string;
}

const [BOX, CHARSET, ENCODING, GLYPHS, PRIVATE, SUBROUTINES] = [5, 15, 16, 17, 18, 19];
const [PAINT_TYPE, GLYPH_FORMAT, MATRIX, SYNTHETIC] = [ESCAPED + 5, ESCAPED + 6, ESCAPED + 7, ESCAPED + 20];
const [COLLECTION, INNER_FONTS, SELECTION] = [ESCAPED + 30, ESCAPED + 36, ESCAPED + 37];
const DEFAULT_MATRIX = [0.001, 0, 0, 0.001, 0, 0];
const MAX_INNER_FONTS = 256;

/** A font in the Compact Font Format, by itself or inside an OpenType font. */
export class Cff implements Program {
  private readonly top: Dict;
  private readonly strings: Index;
  private readonly globals: Index;
  private readonly glyphs: Index;
  private readonly isCidKeyed: boolean;
  private readonly fonts: InnerFont[];
  private readonly selection: Uint8Array | undefined;
  private readonly cids: Map<number, number>;
  private readonly names: Map<string, number>;
  private readonly codeNames: Names;

  constructor(
    private readonly data: Buffer,
    private readonly openType?: { unitsPerEm: number | undefined },
  ) {
    const tops = readIndex(data, readIndex(data, data.readUInt8(2)).end);
    this.top = readDict(tops.get(0));
    if (tops.count > 1 || this.top.has(SYNTHETIC) || !this.offset(GLYPHS)) throw new Unreadable('odd font');
    this.strings = readIndex(data, tops.end);
    this.globals = readIndex(data, this.strings.end);
    this.glyphs = readIndex(data, this.offset(GLYPHS));
    this.isCidKeyed = this.top.has(COLLECTION);
    this.fonts = this.innerDicts().map((dict) => this.innerFont(dict));
    this.selection = this.isCidKeyed ? readSelection(data, this.offset(SELECTION), this.glyphs.count) : undefined;
    const charset = this.charset();
    this.cids = placesOf(this.isCidKeyed ? charset : []);
    this.names = placesOf(this.isCidKeyed ? [] : charset.map((id) => this.string(id)));
    this.codeNames = this.isCidKeyed ? [] : this.readEncoding(charset);
  }

  encoding(): { names: Names; sure: boolean } {
    return { names: this.codeNames, sure: true };
  }

  byCode({ name }: CodeRequest): Choice | undefined {
    return this.isCidKeyed ? undefined : { glyph: glyphByName(this.names, name) ?? 0, sure: true };
  }

  byCid(cid: number, mapped: number | undefined): Choice | undefined {
    // Poppler heeds the map only for an OpenType font, and FreeType the character set only outside one.
    const number = this.openType ? (mapped ?? cid) : cid;
    const glyph = this.isCidKeyed && !this.openType?.unitsPerEm ? this.cids.get(number) : number;
    return glyph === undefined ? undefined : { glyph, sure: (mapped ?? cid) === cid };
  }

  /** The bounding box counts: it decides at what size Poppler snaps glyphs to whole pixels. */
  face(): string | undefined {
    if (this.openType) return undefined;
    const entries = [BOX, MATRIX, PAINT_TYPE, GLYPH_FORMAT].map((key) => this.top.get(key));
    return JSON.stringify(['CFF', this.data[2], (this.data[3] as number) <= 4, this.isCidKeyed, entries]);
  }

  describe(glyph: number): string {
    return `${this.fontOf(glyph).description} ${this.run(glyph).description}`;
  }

  outline(glyph: number): number[][] {
    return this.run(glyph).pen.outline(this.fontOf(glyph).matrix);
  }

  private run(glyph: number): CffCharstring {
    const { subroutines } = this.fontOf(glyph);
    return new CffCharstring({
      subroutine: (number, isGlobal) => {
        const index = isGlobal ? this.globals : subroutines;
        return index.get(number + (index.count < 1240 ? 107 : index.count < 33900 ? 1131 : 32768));
      },
      named: (name) => this.glyphs.get(this.names.get(name) ?? -1),
    }).draw(this.glyphs.get(glyph));
  }

  private fontOf(glyph: number): InnerFont {
    const font = this.fonts[this.selection?.[glyph] ?? 0];
    if (!font) throw new Unreadable('a glyph belongs to a missing font');
    return font;
  }

  private innerDicts(): Dict[] {
    if (!this.isCidKeyed) return [this.top];
    const index = readIndex(this.data, this.offset(INNER_FONTS));
    if (index.count > MAX_INNER_FONTS) throw new Unreadable('odd font');
    return Array.from({ length: index.count }, (_, number) => readDict(index.get(number)));
  }

  private innerFont(dict: Dict): InnerFont {
    const [size = 0, start = 0] = dict.get(PRIVATE) ?? [];
    if (start < 0 || size < 0 || start + size > this.data.length) throw new Unreadable('odd font');
    const hints = readDict(this.data.subarray(start, start + size));
    const [offset] = hints.get(SUBROUTINES) ?? [];
    hints.delete(SUBROUTINES);
    return {
      matrix: this.matrixOf(dict),
      subroutines: offset ? readIndex(this.data, start + offset) : EMPTY_INDEX,
      description: JSON.stringify([dict.get(MATRIX), ...hints]),
    };
  }

  private matrixOf(dict: Dict): number[] {
    const [outer, inner] = [this.top.get(MATRIX), this.isCidKeyed ? dict.get(MATRIX) : undefined];
    if ([outer, inner].some((matrix) => matrix && matrix.length !== 6)) throw new Unreadable('odd font matrix');
    const both = outer && inner && multiply(toMatrix(inner), toMatrix(outer));
    // An OpenType font's own units take the place of the outer matrix's scale.
    const units = this.openType?.unitsPerEm;
    const scale = units ? 1 / Math.abs(units * (outer?.[3] ?? 0.001)) : 1;
    return (both ?? inner ?? outer ?? DEFAULT_MATRIX).map((value) => value * scale);
  }

  /** The offsets up to 2 stand for predefined sets. */
  private charset(): number[] {
    const [start, { count }] = [this.offset(CHARSET), this.glyphs];
    if (start > 2 || start < 0) return readCharset(this.data, start, count);
    const predefined = this.isCidKeyed ? undefined : getPredefinedCharset(start, false);
    const ids = Array.from({ length: count }, (_, glyph) => predefined?.getSIDForGID(glyph) ?? glyph);
    if (ids.lastIndexOf(0) > 0) throw new Unreadable('the font has more glyphs than its character set');
    return ids;
  }

  private readEncoding(charset: number[]): Names {
    const start = this.offset(ENCODING);
    if (this.openType || start === 0) return standardNames();
    const own = start === 1 ? cffNames(1) : readCodes(this.data, start, charset).map((id) => this.string(id ?? 0));
    // Poppler fills the gaps from the standard encoding.
    return standardNames().map((name, code) => own[code] ?? name);
  }

  private string(id: number): string {
    return STANDARD_STRINGS[id] ?? this.strings.get(id - STANDARD_STRINGS.length)?.toString('latin1') ?? '.notdef';
  }

  private offset(key: number): number {
    return this.top.get(key)?.[0] ?? 0;
  }
}
