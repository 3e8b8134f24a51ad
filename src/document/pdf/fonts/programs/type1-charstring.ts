import { Unreadable } from '../../objects/objects.js';
import { Charstring, ESCAPED } from './charstring.js';
import type { Pen } from './pen.js';

type Operands = [number, number, number, number, number, number];

const [BEARING, ACCENTED, BEARINGS] = [13, ESCAPED + 6, ESCAPED + 7];
const [DIVIDE, CALL_OTHER, FETCH] = [ESCAPED + 12, ESCAPED + 16, ESCAPED + 17];
/** The numbers of the PostScript procedures that a glyph can call. */
const [END_FLEX, START_FLEX, FLEX_POINT, CHANGE_HINTS, COUNTERS, MORE_COUNTERS] = [0, 1, 2, 3, 12, 13];
/** Hints, the glyph's end, and the setting of the point that a flex has already reached. */
const IDLE = [1, 3, 14, ESCAPED, ESCAPED + 1, ESCAPED + 2, ESCAPED + 33];
const FLEX_VALUES = 14;

/** For each operator, the number of its operands and what it does. */
const MOVES: Record<number, [number, (values: Operands) => [number, number]]> = {
  4: [1, ([dy]) => [0, dy]],
  21: [2, ([dx, dy]) => [dx, dy]],
  22: [1, ([dx]) => [dx, 0]],
};
const DRAWING: Record<number, [number, (pen: Pen, values: Operands) => void]> = {
  5: [2, (pen, [dx, dy]) => pen.line(dx, dy)],
  6: [1, (pen, [dx]) => pen.line(dx, 0)],
  7: [1, (pen, [dy]) => pen.line(0, dy)],
  8: [6, (pen, values) => pen.curve(...values)],
  9: [0, (pen) => pen.move(0, 0)],
  30: [4, (pen, [a, b, c, d]) => pen.curve(0, a, b, c, d, 0)],
  31: [4, (pen, [a, b, c, d]) => pen.curve(a, 0, b, c, 0, d)],
  [BEARING]: [2, (pen, [x]) => pen.move(x, 0)],
  [BEARINGS]: [4, (pen, [x, y]) => pen.move(x, y)],
};

/** Runs the program of a Type 1 glyph. */
export class Type1Charstring extends Charstring {
  /** The steps of a flex that is under way: to a reference point, then through two curves. */
  private flex: number[] | undefined;
  /** What the last PostScript procedure left to be fetched. */
  private results: number[] = [];

  protected longNumber(first: number): number {
    if (first !== 255) throw new Unreadable('a glyph has an unusual operator');
    return this.take(4).readInt32BE();
  }

  protected perform(operator: number): void {
    if (operator === DIVIDE) {
      const divisor = this.pop();
      this.stack.push(this.pop() / divisor);
    } else if (operator === CALL_OTHER) this.callOther(this.pop(), this.pop());
    else if (operator === FETCH) {
      const result = this.results.pop();
      if (result === undefined) throw new Unreadable('an operand is missing');
      this.stack.push(result);
    } else this.consume(operator, this.operands(operator));
  }

  private consume(operator: number, values: number[]): void {
    const [move, draw] = [MOVES[operator], DRAWING[operator]];
    if (move && values.length === move[0]) {
      const step = move[1](values as Operands);
      if (this.flex) this.flex.push(...step);
      else this.pen.move(...step);
    } else if (draw && values.length === draw[0]) draw[1](this.pen, values as Operands);
    else if (operator === ACCENTED && values.length === 5) {
      const [bearing, x, y, base, accent] = values as Operands;
      this.accented(base, accent, this.pen.x + x - bearing, y);
    } else if (!IDLE.includes(operator)) throw new Unreadable('a glyph has an unusual operator');
  }

  private callOther(procedure: number, count: number): void {
    if (count < 0 || count > this.stack.length) throw new Unreadable('an operand is missing');
    const values = this.stack.splice(this.stack.length - count);
    this.description += `${count}:other${procedure} `;
    if (procedure === START_FLEX) this.flex = [];
    else if (procedure === CHANGE_HINTS) this.results = values;
    else if (procedure === END_FLEX && this.flex?.length === FLEX_VALUES) {
      const [dx, dy, dx1, dy1, ...rest] = this.flex as [...Operands, ...number[]];
      this.pen.curve(...([dx + dx1, dy + dy1, ...rest.slice(0, 4)] as Operands));
      this.pen.curve(...(rest.slice(4) as Operands));
      this.flex = undefined;
      this.results = [this.pen.y, this.pen.x];
    } else if (![FLEX_POINT, COUNTERS, MORE_COUNTERS].includes(procedure)) {
      throw new Unreadable('a glyph calls an unusual procedure');
    }
  }
}
