import type { Matrix } from '../../../model/matrix.js';
import type { Font } from '../fonts/font.js';
import type { Objects, PdfStream, PdfValue, Stored } from '../objects/objects.js';
import type { Device } from './device.js';

import type { PathBuilder } from './path-builder.js';
import type { Scope, State } from './state.js';
import type { TextCursor } from './text-cursor.js';

/** What operators ask of the interpreter. */
export interface Runner {
  readonly objects: Objects;
  readonly device: Device;
  runForm(form: PdfStream, outer: Scope, state: State): void;
  fontOf(entry: Stored | undefined): Font | undefined;
  openMark(frame: Frame, tag: string, given: PdfValue | undefined): void;
  closeMark(frame: Frame): void;
}

/** One run through the content of a page, a form, a pattern or a glyph. */
export interface Frame {
  interpreter: Runner;
  scope: Scope;
  state: State;
  /** With the text matrix of that time. */
  saved: [State, Matrix][];
  path: PathBuilder;
  /** The rule by which the path will clip once it is painted. */
  clips: 'nonzero' | 'even-odd' | undefined;
  cursor: TextCursor;
  inText: boolean;
  marks: number;
  /** Between BX and EX, content may use operators of a later version. */
  leniency: number;
}

/**
 * `takes` has a character for each operand: `n` a number, `i` an integer, `/` a name, `(` a string, `[` an array and
 * `?` anything. With `*`, all that there are come as one array.
 */
export type Operator = readonly [takes: string, run: (frame: Frame, ...operands: never[]) => unknown];

export type Operators = Record<string, Operator>;
