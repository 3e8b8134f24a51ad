import type { Matrix } from '../../../model/matrix.js';
import type { Shape } from '../../display-list.js';
import type { Font } from '../fonts/font.js';
import type { Glyph } from '../fonts/glyph.js';
import type { PdfStream, Stored } from '../objects/objects.js';
import type { Scope, State } from './state.js';

/** One string of a text-showing operator. */
export interface ShownText {
  glyphs: readonly Glyph[];
  font: Font;
  /** From text space, at the start of the string. */
  matrix: Matrix;
  /** How far the pen has come before each glyph, and after the last. The next string overwrites them. */
  pens: number[];
}

/** A stretch of marked content. */
export interface ContentMark {
  tag: string;
  properties: Stored | undefined;
  scope: Scope;
}

/** A named resource that is painted, or an inline image. */
export interface Painted {
  entry: Stored | undefined;
  name: string | undefined;
  scope: Scope;
}

/** What the interpreter tells of some content. The state changes as it goes on, and must not be kept. */
export interface Device {
  /** Reads a stream of content or of a font, and deals with any fault in it. */
  read(stream: PdfStream): Buffer;
  /** In ems. */
  advance(glyph: Glyph, font: Font): number;
  /** Whether vertical fonts advance down the page. */
  readonly writesVertically: boolean;
  /** Each `open` is followed by its `close`, however the content nests them. */
  open(mark: ContentMark): void;
  close(): void;
  text(shown: ShownText, state: State, scope: Scope): void;
  path(shape: Shape, fills: boolean, strokes: boolean, state: State): void;
  image(image: Painted, state: State): void;
  shading(shading: Painted, state: State): void;
  /** The device may change the state, which is a copy, before it calls `run`. */
  form(form: Painted, state: State, run: () => void): void;
  /** Content that no reader can follow. */
  fault(reason: string, painted?: Painted): void;
  /** Content that Poppler may follow in another way. */
  irregular(reason: string): void;
  /** Content that Poppler complains of in these words, though it loses nothing. */
  harmless?(message: string): void;
}
