import { IDENTITY, type Matrix, multiply } from '../../../model/matrix.js';
import type { State } from './state.js';

/** Where the next text goes. */
export class TextCursor {
  /** The text matrix as it was last set. The line and the pen are offsets in its space. */
  matrix: Matrix = IDENTITY;
  readonly pens = [0];
  private lineX = 0;
  private lineY = 0;
  private x = 0;
  private y = 0;
  /** Some writers place every glyph by itself, so the product of the two matrices is kept. */
  private onPage?: { ctm: Matrix; matrix: Matrix };

  reset(matrix: Matrix): void {
    this.matrix = matrix;
    this.onPage = undefined;
    this.x = this.y = this.lineX = this.lineY = 0;
  }

  moveLine(x: number, y: number): void {
    this.x = this.lineX += x;
    this.y = this.lineY += y;
  }

  advance(length: number, vertical: boolean): void {
    if (vertical) this.y += length;
    else this.x += length;
  }

  /** From text space, with the pen as its origin. */
  atPen({ ctm }: State): Matrix {
    if (this.onPage?.ctm !== ctm) this.onPage = { ctm, matrix: multiply(this.matrix, ctm) };
    const { x, y } = this;
    const m = this.onPage.matrix;
    return [m[0], m[1], m[2], m[3], x * m[0] + y * m[2] + m[4], x * m[1] + y * m[3] + m[5]];
  }
}
