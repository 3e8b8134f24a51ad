import type { Point } from '../../../model/box.js';
import { digest } from '../objects/digest.js';
import type { Glyph, Procedure } from './font.js';
import { attempt, once } from './lazy.js';
import type { Choice } from './programs/program.js';
import type { FontSource } from './source.js';

/** What simple and composite fonts each do in their own way. */
export interface Codes {
  vertical: boolean;
  /** How many bytes the code at a place takes. */
  lengthAt(bytes: Uint8Array, at: number): number;
  entry(bytes: Uint8Array): Entry;
}

/** What a font says about one code. A function gives undefined where we cannot tell. */
export interface Entry {
  code: number;
  advance: number;
  origin?: Point;
  placed: boolean;
  procedure?: Procedure;
  /** The glyph of the embedded program. */
  choose(): Choice | undefined;
  /** All that decides the look of a glyph that is not embedded. */
  request?(): string | undefined;
  substitute(): string;
  /** By the glyph's name; '' if that tells nothing. */
  text?(): string;
  /** What Poppler takes the text from where no Unicode map gives it. */
  character?(): string | undefined;
}

const NO_OFFSET: Point = { x: 0, y: 0 };
const ONE_BYTE_SPACE = 0x120;

export class CodedGlyph implements Glyph {
  readonly code: number;
  readonly snapshotText: string;
  readonly advance: number;
  readonly origin: Point;
  readonly isSpace: boolean;
  readonly placed: boolean;
  readonly procedure: Procedure | undefined;
  private readonly choice = once(() => this.entry.choose());
  private readonly lazyId = once(() => digest(this.look() ?? this.whole()));
  private readonly lazyTextId = once(() => digest(this.reading() ?? this.whole()));
  private readonly lazyOutline = once(() => this.trace());
  private readonly lazyWidth = once(() => this.source.characters.width(this.code));

  /** `key` is the code's bytes as a number, after a leading 1. */
  constructor(
    private readonly source: FontSource,
    private readonly entry: Entry,
    private readonly key: number,
  ) {
    this.code = entry.code;
    this.snapshotText = source.characters.text(entry.code);
    this.advance = entry.advance;
    this.origin = entry.origin ?? NO_OFFSET;
    this.isSpace = key === ONE_BYTE_SPACE;
    this.placed = entry.placed;
    this.procedure = entry.procedure;
  }

  get text(): string {
    const { characters } = this.source;
    const text = characters.mapped(this.code) ?? this.entry.text?.() ?? this.snapshotText;
    return characters.fault || text.includes('\0') ? '' : text;
  }

  get id(): string {
    return this.lazyId();
  }

  get textId(): string {
    return this.lazyTextId();
  }

  get outline(): number[][] | undefined {
    return this.lazyOutline();
  }

  get snapshotWidth(): number {
    return this.lazyWidth();
  }

  get substitute(): string | undefined {
    return this.source.embedded ? undefined : this.entry.substitute();
  }

  private look(): string | undefined {
    const { source } = this;
    if (!source.embedded) return this.entry.request?.();
    const choice = this.choice();
    const face = choice?.sure && source.face();
    const shape = face && attempt(() => source.program()?.describe(choice.glyph));
    return shape ? `${face} ${shape}` : undefined;
  }

  private trace(): number[][] | undefined {
    const choice = this.choice();
    return choice && attempt(() => this.source.program()?.outline(choice.glyph));
  }

  private reading(): string | undefined {
    const { source, code } = this;
    // Poppler guesses the size of Type 3 text from the widths of other glyphs.
    if (!this.placed || source.subtype === 'Type3' || !source.characters.isPlain()) return undefined;
    const mapped = source.characters.mapped(code);
    // Poppler takes U+0000 for no text, and falls back on the code.
    const character = mapped === undefined ? this.entry.character?.() : !mapped.includes('\0') && `text ${mapped}`;
    return character ? `${source.lineMetrics()} ${character}` : undefined;
  }

  private whole(): string {
    return `${this.source.whole()} ${this.key}`;
  }
}
