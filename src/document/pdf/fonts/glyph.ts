import type { Point } from '../../../model/box.js';
import { digest } from '../objects/digest.js';
import type { PdfDict, Stored } from '../objects/objects.js';

import { attempt, once } from './lazy.js';
import type { Choice } from './programs/program.js';
import type { FontSource } from './source.js';

export interface Glyph {
  code: number;
  /** By the Unicode map or the glyph's name; '' if the code has no known character. */
  readonly text: string;
  /** In ems, as Poppler advances. In a vertical font it is along y, and mostly negative. */
  advance: number;
  /** The outline's offset from the pen, in ems. Zero unless the font is vertical. */
  origin: Point;
  /** Whether word spacing applies to it. */
  isSpace: boolean;
  /** False if Poppler may cut the string into other codes, or advance by another amount. */
  placed: boolean;
  /** What structure snapshots go by; it is part of their stored format. The width is in thousandths of an em. */
  readonly snapshotText: string;
  readonly snapshotWidth: number;
  /** Glyphs with equal ids, in any files, are the same pixels at the same place, size and paint. Not for Type 3. */
  readonly id: string;
  /** Glyphs with equal text ids and advances are the same characters in the same box to `pdftotext`. */
  readonly textId: string;
  /**
   * Contours as flat lists of x and y that end where they start, in ems, with y up. Empty for a blank glyph.
   * Undefined if the font is not embedded, is Type 3 or is unreadable, or if we cannot tell which glyph Poppler picks.
   */
  readonly outline: number[][] | undefined;
  /** In a font that is not embedded: which glyph of which face it asks for, however the two are spelt or encoded. */
  readonly substitute: string | undefined;
  procedure?: Procedure;
}

/** What draws a glyph of a Type 3 font. */
export interface Procedure {
  /** Should lead to a stream. */
  stream: Stored;
  matrix: number[];
  /** The font's bounding box, by which Poppler sizes the bitmap that it keeps of the glyph. */
  box: number[] | undefined;
  resources: PdfDict | undefined;
}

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
