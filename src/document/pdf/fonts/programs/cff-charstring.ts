import { Unreadable } from '../../objects/objects.js';
import { Charstring, ESCAPED } from './charstring.js';
import type { Pen } from './pen.js';

type Draw = (pen: Pen, values: number[]) => void;

const STEMS = [1, 3, 18, 23];
const MASKS = [19, 20];
const [END, DOT_SECTION, DIVIDE] = [14, ESCAPED, ESCAPED + 12];
const MAX_STEMS = 96;

/** The operators that draw. A move may have the glyph's width before its own operands. */
const DRAWING: Record<number, Draw> = {
  4: (pen, values) => pen.move(0, at(values, values.length - 1)),
  21: (pen, values) => pen.move(at(values, values.length - 2), at(values, values.length - 1)),
  22: (pen, values) => pen.move(at(values, values.length - 1), 0),
  5: lines,
  6: (pen, values) => turningLines(pen, values, true),
  7: (pen, values) => turningLines(pen, values, false),
  8: curves,
  24: (pen, values) => {
    curves(pen, values.slice(0, -2));
    lines(pen, values.slice(-2));
  },
  25: (pen, values) => {
    lines(pen, values.slice(0, -6));
    curves(pen, values.slice(-6));
  },
  26: (pen, values) => straightCurves(pen, values, false),
  27: (pen, values) => straightCurves(pen, values, true),
  30: (pen, values) => turningCurves(pen, values, false),
  31: (pen, values) => turningCurves(pen, values, true),
  // The four kinds of flex, each a pair of curves.
  [ESCAPED + 34]: (pen, values) => {
    const [a, b, rise, c, d, e, f] = [0, 1, 2, 3, 4, 5, 6].map((index) => at(values, index));
    curves(pen, [a, 0, b, rise, c, 0, d, 0, e, -(rise as number), f, 0] as number[]);
  },
  [ESCAPED + 35]: (pen, values) => curves(pen, values.slice(0, 12)),
  [ESCAPED + 36]: (pen, values) => {
    const rise = at(values, 1) + at(values, 3) + at(values, 7);
    curves(pen, [...values.slice(0, 5), 0, at(values, 5), 0, ...values.slice(6, 9), -rise]);
  },
  [ESCAPED + 37]: (pen, values) => {
    const sum = (from: number): number => [0, 2, 4, 6, 8].reduce((total, index) => total + at(values, from + index), 0);
    const [dx, dy, last] = [sum(0), sum(1), at(values, 10)];
    curves(pen, [...values.slice(0, 10), ...(Math.abs(dx) > Math.abs(dy) ? [last, -dy] : [-dx, last])]);
  },
};

/** Runs the Type 2 program of a CFF glyph. */
export class CffCharstring extends Charstring {
  private stems = 0;

  override draw(data: Buffer | undefined, x?: number, y?: number): this {
    this.stems = 0;
    return super.draw(data, x, y);
  }

  protected longNumber(first: number): number {
    return first === 28 ? this.take(2).readInt16BE() : this.take(4).readInt32BE() / 0x10000;
  }

  protected perform(operator: number): void {
    if (operator === DIVIDE) {
      const divisor = this.pop();
      this.stack.push(this.pop() / divisor);
      return;
    }
    const values = this.operands(operator);
    const draw = DRAWING[operator];
    if (draw) draw(this.pen, values);
    else if (STEMS.includes(operator) || MASKS.includes(operator)) {
      this.stems += values.length >> 1;
      if (this.stems > MAX_STEMS) throw new Unreadable('a glyph has too many hints');
      if (MASKS.includes(operator)) this.take((this.stems + 7) >> 3);
    } else if (operator === END && values.length >= 4) {
      const [x = 0, y = 0, base = 0, accent = 0] = values.slice(-4);
      this.accented(base, accent, x, y);
    } else if (operator !== END && operator !== DOT_SECTION) throw new Unreadable('a glyph has an unusual operator');
  }
}

function at(values: number[], index: number): number {
  const value = values[index];
  if (value === undefined) throw new Unreadable('an operand is missing');
  return value;
}

function lines(pen: Pen, values: number[]): void {
  for (let from = 0; from < values.length; from += 2) pen.line(at(values, from), at(values, from + 1));
}

function turningLines(pen: Pen, values: number[], startsLevel: boolean): void {
  for (const [index, length] of values.entries()) {
    if (startsLevel === (index % 2 === 0)) pen.line(length, 0);
    else pen.line(0, length);
  }
}

function curves(pen: Pen, values: number[]): void {
  for (let from = 0; from < values.length; from += 6) {
    const value = (index: number): number => at(values, from + index);
    pen.curve(value(0), value(1), value(2), value(3), value(4), value(5));
  }
}

/** Curves that start and end along one axis. An odd operand at the start tilts the first. */
function straightCurves(pen: Pen, values: number[], isLevel: boolean): void {
  for (let from = values.length % 2; from < values.length; from += 4) {
    const value = (index: number): number => at(values, from + index);
    const tilt = from === 1 ? at(values, 0) : 0;
    if (isLevel) pen.curve(value(0), tilt, value(1), value(2), value(3), 0);
    else pen.curve(tilt, value(0), value(1), value(2), 0, value(3));
  }
}

/** Curves that each turn from one axis to the other. An odd operand at the end tilts the last. */
function turningCurves(pen: Pen, values: number[], startsLevel: boolean): void {
  for (let from = 0; from + 1 < values.length; from += 4) {
    const value = (index: number): number => at(values, from + index);
    const tilt = values.length - from === 5 ? value(4) : 0;
    if (startsLevel === (from % 8 === 0)) pen.curve(value(0), 0, value(1), value(2), tilt, value(3));
    else pen.curve(0, value(0), value(1), value(2), value(3), tilt);
  }
}
