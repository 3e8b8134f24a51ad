import type { PdfDict, PdfValue } from '../objects/objects.js';
import type { Frame, Operator } from './frame.js';
import type { ContentLexer, TokenKind } from './lexer.js';

const MOST_DEPTH = 100;

/** The operands that wait for their operator. */
export class Operands {
  /** Never shortened, which would cost more than all else that an operator does. */
  private readonly stack: PdfValue[] = [null];
  private count = 0;

  push(operand: PdfValue): void {
    this.stack[this.count++] = operand;
  }

  clear(): void {
    this.count = 0;
  }

  /** Carries out an operator, unless its operands are wrong. Like Poppler, it drops any that come before its own. */
  apply(operator: Operator, frame: Frame): boolean {
    const takes = operator[0];
    const run = operator[1];
    const stack = this.stack as never[];
    if (takes === '*') {
      run(frame, stack.slice(0, this.count) as never);
      return true;
    }
    const first = this.count - takes.length;
    if (first < 0) return false;
    for (let index = 0; index < takes.length; index++) if (!fits(stack[first + index], takes[index])) return false;
    // Text, which is most of what pages hold, takes one or two.
    if (takes.length === 1) run(frame, stack[first] as never);
    else if (takes.length === 2) run(frame, stack[first] as never, stack[first + 1] as never);
    else run(frame, ...stack.slice(first, this.count));
    return true;
  }
}

/** The value that starts with the lexer's present token. */
export function readOperand(lexer: ContentLexer, kind: TokenKind, depth = 0): PdfValue {
  if (kind === 'number') return lexer.number();
  if (kind === 'string') return lexer.string();
  if (kind === 'name') return lexer.name();
  if (kind !== 'open' || depth > MOST_DEPTH) {
    lexer.ambiguous ||= kind !== 'word';
    return kind === 'word' && lexer.text() !== 'null' ? lexer.text() === 'true' : null;
  }
  const isArray = lexer.end - lexer.start === 1;
  const items: PdfValue[] = [];
  for (let next = lexer.next(); next !== 'close' && next !== 'end'; next = lexer.next())
    items.push(readOperand(lexer, next, depth + 1));
  lexer.ambiguous ||= isArray !== (lexer.end - lexer.start === 1);
  if (isArray) return items;
  const dict: PdfDict = new Map();
  for (let at = 0; at < items.length; at += 2) dict.set(String(items[at]), items[at + 1] ?? null);
  return dict;
}

function fits(operand: PdfValue | undefined, type: string | undefined): boolean {
  if (type === 'n') return typeof operand === 'number';
  if (type === '(') return operand instanceof Uint8Array;
  if (type === '/') return typeof operand === 'string';
  if (type === '[') return Array.isArray(operand);
  return type !== 'i' || Number.isInteger(operand);
}
