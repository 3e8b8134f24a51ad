import { Unreadable } from '../../objects/objects.js';
import { standardNames } from '../encodings.js';
import { Pen } from './pen.js';

/** What a glyph's program can call. Each gives undefined for a part that is missing. */
export interface Parts {
  subroutine(number: number, isGlobal: boolean): Buffer | undefined;
  named(name: string): Buffer | undefined;
}

/** An operator of two bytes is numbered by its second, plus this. */
export const ESCAPED = 100;
const [CALL, RETURN, ESCAPE, END, CALL_GLOBAL] = [10, 11, 12, 14, 29];
const MAX_CALL_DEPTH = 10;
const MAX_STACK = 48;
const MAX_STEPS = 50_000;

/** What the programs of Type 1 and CFF glyphs have in common: numbers, calls, and accented letters. */
export abstract class Charstring {
  readonly pen = new Pen();
  /** Each operator that ran, with its operands. Calls are left out, as subsets renumber them. */
  description = '';
  protected stack: number[] = [];
  /** The data that is being run, and the place in it. */
  protected code: { data: Buffer; at: number } = { data: Buffer.alloc(0), at: 0 };
  private ended = false;
  private isInAccented = false;
  private steps = 0;

  constructor(private readonly parts: Parts) {}

  draw(data: Buffer | undefined, x = 0, y = 0): this {
    this.stack = [];
    this.ended = false;
    this.pen.moveTo(x, y);
    this.run(data, 0);
    return this;
  }

  /** Reads a number that starts with the byte 28 or 255. */
  protected abstract longNumber(first: number): number;
  protected abstract perform(operator: number): void;

  protected end(): void {
    this.ended = true;
  }

  /** Draws two glyphs, given by their codes in the standard encoding, and ends. */
  protected accented(base: number, accent: number, x: number, y: number): void {
    if (this.isInAccented) throw new Unreadable('an accented glyph is made of another');
    this.isInAccented = true;
    const named = (code: number): Buffer | undefined => this.parts.named(standardNames()[code] ?? '');
    this.draw(named(base)).draw(named(accent), x, y).end();
  }

  protected take(length: number): Buffer {
    const { code } = this;
    code.at += length;
    if (code.at > code.data.length) throw new Unreadable('a glyph is cut short');
    return code.data.subarray(code.at - length, code.at);
  }

  /** Notes an operator, and takes its operands: all of the stack. */
  protected operands(operator: number): number[] {
    const { stack } = this;
    this.description += `${stack}:${operator} `;
    this.stack = [];
    return stack;
  }

  protected pop(): number {
    const value = this.stack.pop();
    if (value === undefined) throw new Unreadable('an operand is missing');
    return value;
  }

  private run(data: Buffer | undefined, depth: number): void {
    if (!data || depth > MAX_CALL_DEPTH) throw new Unreadable('a part of a glyph is missing or nested too deeply');
    const code = { data, at: 0 };
    while (!this.ended && code.at < data.length) {
      if (++this.steps > MAX_STEPS || this.stack.length > MAX_STACK) throw new Unreadable('a glyph is too complex');
      this.code = code;
      const byte = data.readUInt8(code.at++);
      if (byte === 28 || byte === 255) this.stack.push(this.longNumber(byte));
      else if (byte >= 247) this.stack.push(twoByteNumber(byte, data.readUInt8(code.at++)));
      else if (byte >= 32) this.stack.push(byte - 139);
      else if (byte === RETURN && depth > 0) return;
      else if (byte === CALL || byte === CALL_GLOBAL)
        this.run(this.parts.subroutine(this.pop(), byte !== CALL), depth + 1);
      else this.perform(byte === ESCAPE ? ESCAPED + data.readUInt8(code.at++) : byte);
      if (byte === END) this.end();
    }
  }
}

/** A number whose first byte is from 247 to 254. */
export function twoByteNumber(first: number, second: number): number {
  return first < 251 ? (first - 247) * 256 + second + 108 : (251 - first) * 256 - second - 108;
}
