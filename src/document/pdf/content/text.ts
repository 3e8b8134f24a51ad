import { IDENTITY, type Matrix, multiply, toMatrix } from '../../../model/matrix.js';
import type { Font } from '../fonts/font.js';
import type { Device } from './device.js';
import type { Scope, State } from './state.js';

const SETTERS: Record<string, 'charSpacing' | 'wordSpacing' | 'leading' | 'rise' | 'renderMode'> = {
  Tc: 'charSpacing',
  Tw: 'wordSpacing',
  TL: 'leading',
  Ts: 'rise',
  Tr: 'renderMode',
};

/** Where the next text goes. */
export class TextCursor {
  /** The text matrix as it was last set. The line and the pen are offsets in its space. */
  matrix: Matrix = IDENTITY;
  private lineX = 0;
  private lineY = 0;
  private x = 0;
  private y = 0;

  /** Carries out an operator that places or spaces text. False for any other. */
  place(operator: string, operands: number[], state: State): boolean {
    const first = operands[0] as number;
    const setter = SETTERS[operator];
    if (operator === 'Td' || operator === 'TD') this.moveLine(first, operands[1] as number);
    else if (operator === 'Tm') this.reset(toMatrix([...operands]));
    else if (operator === 'BT') this.reset(IDENTITY);
    else if (operator === 'T*') this.moveLine(0, -state.leading);
    else if (operator === 'Tz') state.horizontalScale = first / 100;
    else if (setter) state[setter] = first;
    else return false;
    if (operator === 'TD') state.leading = -(operands[1] as number);
    return true;
  }

  /** Shows a string, or moves by a number of a `TJ` array. */
  show(part: Uint8Array | number, font: Font, state: State, scope: Scope, device: Device): void {
    const vertical = font.vertical && device.writesVertically;
    const stretch = vertical ? 1 : state.horizontalScale;
    let pen = typeof part === 'number' ? (-part / 1000) * state.fontSize * stretch : 0;
    if (typeof part !== 'number') {
      const glyphs = font.decode(part);
      const pens = [0];
      for (const glyph of glyphs) {
        const spacing = state.charSpacing + (glyph.isSpace ? state.wordSpacing : 0);
        pen += (device.advance(glyph, font) * state.fontSize + spacing) * stretch;
        pens.push(pen);
      }
      const matrix = multiply(multiply([1, 0, 0, 1, this.x, this.y], this.matrix), state.ctm);
      device.text({ glyphs, font, matrix, pens }, state, scope);
    }
    if (vertical) this.y += pen;
    else this.x += pen;
  }

  private reset(matrix: Matrix): void {
    this.matrix = matrix;
    this.x = this.y = this.lineX = this.lineY = 0;
  }

  private moveLine(x: number, y: number): void {
    this.x = this.lineX += x;
    this.y = this.lineY += y;
  }
}
