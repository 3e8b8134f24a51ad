import {
  baseNames,
  type Encoding,
  type Names,
  namesOfStandardFont,
  readEncoding,
  standardNames,
  textOfName,
  unicodeOf,
  winAnsiNames,
} from './encodings.js';
import type { Codes, Entry, Procedure } from './glyph.js';
import { attempt, once } from './lazy.js';
import type { Choice } from './programs/program.js';
import type { FontSource } from './source.js';
import { FLAGS, standardByFlags, standardName, standardWidth } from './standard-fonts.js';
import { describeSubstitute } from './substitute.js';

const SPACE = 32;
const IDENTITY = [1, 0, 0, 1, 0, 0];

/** A font with one byte to a code. */
export function simpleCodes(source: FontSource): Codes {
  const font = new SimpleFont(source);
  return { vertical: false, lengthAt: () => 1, entry: (bytes) => font.entry(bytes[0] as number) };
}

class SimpleFont {
  private readonly encoding: Encoding;
  private readonly flags: number;
  private readonly standard: string | undefined;
  private readonly matrix: number[];
  /** By code. Undefined if the font lists no widths. */
  private readonly widths: (number | undefined)[] | undefined;

  constructor(private readonly source: FontSource) {
    const { objects, dict } = source;
    this.encoding = readEncoding(objects, dict);
    this.flags = objects.integer(source.descriptor, 'Flags') ?? FLAGS.serif;
    this.standard = standardName(source.name);
    const matrix = objects.array(dict, 'FontMatrix')?.map((item) => objects.resolve(item)) ?? [];
    this.matrix = IDENTITY.map((fallback, index) => (typeof matrix[index] === 'number' ? matrix[index] : fallback));
    this.widths = this.readWidths();
  }

  entry(code: number): Entry {
    const { source } = this;
    return {
      code,
      advance: this.advance(code),
      placed: !source.isOdd && (this.isNamed(code) || (this.widths !== undefined && source.subtype !== 'Type3')),
      procedure: source.subtype === 'Type3' ? this.procedure(code) : undefined,
      choose: () => this.choose(code),
      request: () => {
        const character = this.character(code);
        return character && `${this.substitute().request} ${code} ${character}`;
      },
      substitute: () => `${this.substitute().face} ${this.nameOf(code) ?? `${this.encoding.base} ${code}`}`,
      text: () => textOfName(this.fullName(code)?.name ?? this.defaultName(code) ?? ''),
      character: () => this.character(code),
    };
  }

  private readWidths(): (number | undefined)[] | undefined {
    const { objects, dict, subtype } = this.source;
    const limit = (key: string, fallback: number): number => {
      const code = objects.integer(dict, key) ?? fallback;
      return code < 0 || code > 255 ? fallback : code;
    };
    const [first, last] = [limit('FirstChar', 0), limit('LastChar', 255)];
    const scale = subtype === 'Type3' ? (this.matrix[0] as number) : 0.001;
    const listed = objects.array(dict, 'Widths');
    if (!listed) return undefined;
    return Array.from({ length: last + 1 }, (_, code) => {
      const width = objects.resolve(listed[code - first]);
      return typeof width === 'number' ? width * scale : undefined;
    });
  }

  private advance(code: number): number {
    const width = this.widths ? this.widths[code] : this.standardAdvance(code);
    return width ?? (this.source.objects.number(this.source.descriptor, 'MissingWidth') ?? 0) * 0.001;
  }

  private standardAdvance(code: number): number | undefined {
    const font = this.standard ?? standardByFlags(this.flags);
    return standardWidth(font, this.nameOf(code) ?? '') ?? (code === SPACE ? standardWidth(font, 'space') : undefined);
  }

  /** The base encoding, unless it is one that we lack or is left to the embedded program. */
  private readonly base = once((): Names | undefined => {
    if (this.encoding.base) return baseNames(this.encoding.base);
    if (this.source.file) return undefined;
    if (this.standard) return namesOfStandardFont(this.standard);
    return this.source.subtype === 'TrueType' ? winAnsiNames() : standardNames();
  });

  /** Whether the dictionary settles the code's name, if only as none. */
  private isNamed(code: number): boolean {
    return (this.encoding.differences?.[code] ?? this.base()) !== undefined;
  }

  private nameOf(code: number): string | undefined {
    return this.encoding.differences?.[code] ?? this.base()?.[code];
  }

  /** Like `nameOf`, but asks the embedded program too. */
  private fullName(code: number): { name: string | undefined; sure: boolean } | undefined {
    if (this.isNamed(code)) return { name: this.nameOf(code), sure: true };
    const own = this.encoding.base ? undefined : this.source.program()?.encoding();
    return own && { name: own.names[code], sure: own.sure };
  }

  /** A TrueType program has no encoding of its own. */
  private defaultName(code: number): string | undefined {
    return this.source.subtype === 'TrueType' && !this.isNamed(code) && !this.encoding.base
      ? winAnsiNames()[code]
      : undefined;
  }

  private choose(code: number): Choice | undefined {
    const { source, encoding } = this;
    const [program, named] = [source.program(), this.fullName(code)];
    if (!program || !named) return undefined;
    const request = {
      code,
      name: named.name,
      text: source.characters.mapped(code),
      hasEncoding: (encoding.base ?? encoding.differences) !== undefined,
      isMacRoman: encoding.base === 'MacRomanEncoding',
      isSymbolic: (this.flags & FLAGS.symbolic) !== 0,
    };
    const choice = attempt(() => program.byCode(request));
    return choice && { glyph: choice.glyph, sure: choice.sure && named.sure };
  }

  /** Poppler reads a name that it does not know by rules that look at the whole encoding. */
  private character(code: number): string | undefined {
    const { name, sure } = this.fullName(code) ?? {};
    return name && sure && unicodeOf(name) && !this.source.isOdd ? `name ${name}` : undefined;
  }

  private readonly substitute = once(() => {
    const m = Array.from({ length: 256 }, (_, code) => this.nameOf(code)).indexOf('m');
    const { encoding, flags, widths } = this;
    // Poppler narrows a substitute whose m is much wider than the font's own.
    const narrows = m >= 0 && !(flags & FLAGS.symbolic) && this.advance(m) > Math.max(this.advance(0), 0.01);
    return describeSubstitute(this.source, { encoding, flags, widths, m: narrows ? this.advance(m) : undefined });
  });

  private procedure(code: number): Procedure | undefined {
    const { objects, dict } = this.source;
    const name = this.nameOf(code);
    const stream = name === undefined ? undefined : objects.dict(dict, 'CharProcs')?.get(name);
    const box = objects.numbers(dict, 'FontBBox');
    return stream ? { stream, matrix: this.matrix, box, resources: objects.dict(dict, 'Resources') } : undefined;
  }
}
