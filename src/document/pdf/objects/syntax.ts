import { Scanner, type Token, TokenReader } from '#libpdf';
import { type PdfDict, PdfRef, type Stored, WholeReal } from './objects.js';

const MAX_DEPTH = 100;
const KEYWORDS = new Map<string, Stored>([
  ['true', true],
  ['false', false],
  ['null', null],
]);

class Tokens extends TokenReader {
  /** Numbers and keywords are ASCII, and need no TextDecoder. */
  override extractText(start: number, end: number): string {
    let text = '';
    for (let at = start; at < end; at++) text += String.fromCharCode(this.scanner.bytes[at] as number);
    return text;
  }
}

/**
 * Builds values from the library's tokens. Its own object parser mends bad syntax without saying so, and merges
 * names and numbers that Poppler keeps apart; this one is as lenient, but sets `ambiguous`.
 */
export class Syntax {
  /** Whether something read so far was malformed, or is read differently by Poppler. */
  ambiguous = false;
  /** Whether something had to be skipped, so that no reader can know what was meant. */
  broken = false;
  private readonly scanner: Scanner;
  private readonly tokens: TokenReader;
  private readonly ahead: Token[] = [];

  constructor(
    private readonly bytes: Buffer,
    offset = 0,
    private readonly decrypt?: (data: Uint8Array) => Uint8Array,
  ) {
    this.scanner = new Scanner(bytes);
    this.tokens = new Tokens(this.scanner);
    this.moveTo(offset);
  }

  /** Just after the last token, unless a number has made it look further. */
  get position(): number {
    return this.scanner.position;
  }

  moveTo(offset: number): void {
    this.ahead.length = 0;
    this.scanner.moveTo(offset);
  }

  next(): Token {
    return this.ahead.shift() ?? this.read();
  }

  /** The value that starts with `token`. */
  value(token = this.next(), depth = 0): Stored {
    if (token.type === 'number') return this.numberOrRef(token.value, token.isInteger);
    if (token.type === 'name') return token.value;
    if (token.type === 'string') return this.decrypt ? this.decrypt(token.value) : token.value;
    if (token.type === 'keyword' && KEYWORDS.has(token.value)) return KEYWORDS.get(token.value) ?? null;
    if (depth < MAX_DEPTH && isMark(token, '[')) return this.array(depth + 1);
    if (depth < MAX_DEPTH && isMark(token, '<<')) return this.dict('>>', depth + 1);
    this.ambiguous = this.broken = true;
    return null;
  }

  /** Keys and values up to the mark `end`. */
  dict(end: string, depth = 0): PdfDict {
    const dict: PdfDict = new Map();
    for (let key = this.next(); !this.closes(key, end); key = this.next()) {
      if (key.type !== 'name' || dict.has(key.value)) this.ambiguous = true;
      this.broken ||= key.type !== 'name';
      if (key.type !== 'name') continue;
      const first = this.next();
      dict.set(key.value, this.value(first, depth));
      if (this.closes(first, end)) break;
    }
    return dict;
  }

  private array(depth: number): Stored[] {
    const items: Stored[] = [];
    for (let token = this.next(); !this.closes(token, ']'); token = this.next()) items.push(this.value(token, depth));
    return items;
  }

  private closes(token: Token, end: string): boolean {
    if (token.type !== 'eof' && !isMark(token, 'endobj')) return isMark(token, end);
    this.ambiguous = this.broken = true;
    this.ahead.unshift(token);
    return true;
  }

  private numberOrRef(value: number, isInteger: boolean): Stored {
    if (!isInteger) return Number.isInteger(value) ? new WholeReal(value) : value;
    const generation = this.peek(0);
    if (generation.type !== 'number' || !generation.isInteger || !isMark(this.peek(1), 'R')) return value;
    this.ahead.length = 0;
    return new PdfRef(value, generation.value);
  }

  private peek(index: number): Token {
    this.ahead[index] ??= this.read();
    return this.ahead[index];
  }

  private read(): Token {
    const token = this.tokens.nextToken();
    const { bytes } = this;
    const start = token.position;
    const end = this.scanner.position;
    if (token.type === 'number') {
      // `--1`, `1-2` and `1.2.3` are each mended in several ways.
      const runsOn = bytes[start + 1] === 0x2d || bytes[end] === 0x2d || bytes[end] === 0x2e;
      if (runsOn) this.ambiguous = true;
    } else if (token.type === 'name' && (token.value.length !== end - start - 1 || token.value.includes('#'))) {
      // The library reads escaped bytes as UTF-8, which makes different names equal.
      const written = bytes.toString('latin1', start + 1, end);
      if (/#(?![\da-f]{2})|#00/i.test(written)) this.ambiguous = true;
      token.value = unescapeName(written);
    } else if (token.type === 'string') {
      // The library turns a bare carriage return into a line feed, and skips what is not a hex digit.
      const odd = token.format === 'literal' ? /(?<!\\)(\\\\)*\r/ : /[^\da-f \t\r\n\f<>]|.</is;
      if (odd.test(bytes.toString('latin1', start, end))) this.ambiguous = true;
    } else if (token.type === 'delimiter' && token.value.length !== end - start) this.ambiguous = true;
    return token;
  }
}

export function isMark(token: Token, mark: string): boolean {
  return (token.type === 'delimiter' || token.type === 'keyword') && token.value === mark;
}

export function unescapeName(written: string): string {
  return written.replace(/#([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}
