import { Unreadable } from '../../objects/objects.js';
import { type Names, standardNames } from '../encodings.js';
import { once } from '../lazy.js';
import { type Choice, type CodeRequest, glyphByName, type Program, placesOf } from './program.js';
import { Type1Charstring } from './type1-charstring.js';
import { decrypt, splitType1 } from './type1-file.js';

const GLYPH_KEY = 4330;
/** Poppler looks for the encoding in so many lines, and reads so many of it. */
const LINES = { searched: 100, read: 300 };
const NAME = '[^\\s/(){}<>[\\]%]+';
const CODE_ENTRY = new RegExp(`dup\\s+(8#)?(\\d+)\\s*/(${NAME})\\s+put\\s*`, 'g');
const PLAIN_CODE_LINE = new RegExp(`^dup \\d+ ?/${NAME} put *$`);

/** Where each list starts, and one of its entries up to the data. */
const SUBROUTINES = { start: /\/Subrs\s+(\d+)\s+array/g, entry: /\s*dup\s+(\d+)\s+(\d+)\s+\S+ /y };
const GLYPHS = {
  start: /\/CharStrings\s+(\d+)\s+dict\s+dup\s+begin/g,
  entry: new RegExp(`\\s*/(${NAME})\\s+(\\d+)\\s+\\S+ `, 'y'),
};
const ENTRY_END = /\s*(noaccess\s+)?(NP|ND|\|-?|put|def)(?=[\s/])/y;

export class Type1 implements Program {
  private readonly clear: string;
  /** The private part without its subroutines and glyphs. */
  private rest = '';
  private readonly subroutines: Map<number, string>;
  private readonly glyphs: string[];
  private readonly names: Map<string, number>;
  /** How many bytes of each glyph are only there for the cipher. Negative if there is no cipher. */
  private readonly lead: number;

  constructor(file: Buffer) {
    const { clear, secret } = splitType1(file);
    const place = { text: secret, at: 0 };
    const subroutines = this.readList(place, SUBROUTINES);
    const glyphs = this.readList(place, GLYPHS);
    const isSound = subroutines.entries.every(([number]) => Number(number) < subroutines.size);
    if (!isSound || glyphs.entries.length === 0 || glyphs.entries.length > glyphs.size + 1)
      throw new Unreadable('odd font');
    this.clear = clear;
    this.rest += secret.slice(place.at).split('closefile', 1)[0];
    this.subroutines = new Map(subroutines.entries.map(([number, data]) => [Number(number), data]));
    this.glyphs = glyphs.entries.map(([, data]) => data);
    this.names = placesOf(glyphs.entries.map(([name]) => name));
    this.lead = Number(/\/lenIV\s+(-?\d+)/.exec(this.rest)?.[1] ?? 4);
  }

  readonly encoding = once((): { names: Names; sure: boolean } => {
    const lines = this.clear.split(/\r\n?|\n/);
    const first = lines.findIndex((line) => /^\/Encoding (256 array|StandardEncoding def)/.test(line));
    const isFound = first >= 0 && first < LINES.searched - 1 && this.clear.split('/Encoding').length === 2;
    if (!/\/Encoding\s+\d+\s+array/.test(this.clear)) return { names: standardNames(), sure: isFound };
    const names: Names = [];
    for (const [, octal, code = '', name] of this.clear.matchAll(CODE_ENTRY)) {
      const number = Number.parseInt(code, octal ? 8 : 10);
      if (number < 256) names[number] = name;
    }
    // Poppler reads the entries line by line, so they must follow each other, one to a line.
    const places = lines.flatMap((line, index) => (PLAIN_CODE_LINE.test(line) ? [index - first] : []));
    const isRun = places.every((place, index) => place === index + (places[0] === 1 ? 1 : 2));
    const isAll = places.length === this.clear.match(CODE_ENTRY)?.length && places.length < LINES.read - 2;
    return { names, sure: isFound && isRun && isAll };
  });

  byCode({ name }: CodeRequest): Choice | undefined {
    const glyph = glyphByName(this.names, name) ?? this.names.get('.notdef');
    return glyph === undefined ? undefined : { glyph, sure: true };
  }

  byCid(): undefined {
    return undefined;
  }

  face(): string {
    return `${this.clear.replace(CODE_ENTRY, '')} ${this.rest}`.replace(/[A-Z]{6}\+/g, '');
  }

  describe(glyph: number): string {
    return this.run(glyph).description;
  }

  outline(glyph: number): number[][] {
    const written = /\/FontMatrix\s*[[{]([^\]}]*)/.exec(this.clear)?.[1] ?? '0.001 0 0 0.001 0 0';
    return this.run(glyph).pen.outline(written.trim().split(/\s+/).map(Number));
  }

  private run(glyph: number): Type1Charstring {
    return new Type1Charstring({
      subroutine: (number, isGlobal) => (isGlobal ? undefined : this.plain(this.subroutines.get(number))),
      named: (name) => this.plain(this.glyphs[this.names.get(name) ?? -1]),
    }).draw(this.plain(this.glyphs[glyph]));
  }

  private plain(cipher: string | undefined): Buffer | undefined {
    if (cipher === undefined) return undefined;
    const data = Buffer.from(cipher, 'latin1');
    return this.lead < 0 ? data : decrypt(data, GLYPH_KEY).subarray(this.lead);
  }

  /** Reads the next list of a kind, if there is one, and moves the place past it. */
  private readList(
    place: { text: string; at: number },
    form: typeof GLYPHS,
  ): { size: number; entries: [string, string][] } {
    const next = (pattern: RegExp): RegExpExecArray | null => {
      pattern.lastIndex = place.at;
      const match = pattern.exec(place.text);
      if (!match) return null;
      this.rest += place.text.slice(place.at, match.index);
      place.at = pattern.lastIndex;
      return match;
    };
    const start = next(form.start);
    const entries: [string, string][] = [];
    for (let entry = start && next(form.entry); entry; entry = next(form.entry)) {
      const end = place.at + Number(entry[2]);
      entries.push([entry[1] as string, place.text.slice(place.at, end)]);
      place.at = end;
      if (!next(ENTRY_END)) throw new Unreadable('odd font');
    }
    return { size: Number(start?.[1] ?? 0), entries };
  }
}
