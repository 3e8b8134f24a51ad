import { Syntax, unescapeName } from '../objects/syntax.js';
import { endOfImage } from './inline-image.js';

/** `image` is a whole inline image; `word` is true, false or null. */
export type TokenKind = 'number' | 'name' | 'string' | 'open' | 'close' | 'word' | 'operator' | 'image' | 'end';

const [BEGIN_IMAGE, IMAGE_DATA] = [operatorKey('BI'), operatorKey('ID')];
const LONGEST_OPERATOR = 3;

const [LETTER, NUMERIC, SPACE, DELIMITER] = [0, 1, 2, 3];
const [LESS, GREATER, PARENTHESIS, OPEN_BRACKET, CLOSE_BRACKET, PERCENT] = Buffer.from('<>([]%');
const CLASSES = new Uint8Array(256);
for (const byte of Buffer.from('0123456789+-.')) CLASSES[byte] = NUMERIC;
for (const byte of Buffer.from('\0\t\n\f\r ')) CLASSES[byte] = SPACE;
for (const byte of Buffer.from('()<>[]{}/%')) CLASSES[byte] = DELIMITER;

const HEX = Int8Array.from({ length: 256 }, (_, byte) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(byte).toLowerCase()),
);

/** Strings of one or two bytes, by their bytes after a leading 1. A page may have one for each glyph. */
const SHORT_STRINGS = new Map<number, Uint8Array>();

/** An operator's letters as a number. */
export function operatorKey(name: string): number {
  return Buffer.from(name).readUIntBE(0, name.length);
}

/** Steps through the tokens of a page's or form's content streams. A token is only a position until it is asked for. */
export class ContentLexer {
  /** The stream that holds the token, from `start` up to `end`. */
  data: Buffer = Buffer.alloc(0);
  start = 0;
  end = 0;
  /** The key of the last operator, or 0 if it is too long to be one. */
  operator = 0;
  /** Where the last inline image's data starts. */
  imageStart = 0;
  /** Whether Poppler may have split what was read so far into other tokens. */
  ambiguous = false;
  /** Whether the last number was written with one. */
  hadPoint = false;
  private part = 0;
  /** The length of the streams before `data`. */
  private passed = 0;

  constructor(private readonly parts: Buffer[]) {}

  /** Where the token ends, counted through all the streams. */
  get position(): number {
    return this.passed + this.end;
  }

  next(): TokenKind {
    const kind = this.token();
    return kind === 'operator' && this.operator === BEGIN_IMAGE ? this.inlineImage() : kind;
  }

  text(): string {
    return this.data.toString('latin1', this.start, this.end);
  }

  name(): string {
    const written = this.data.toString('latin1', this.start + 1, this.end);
    if (!written.includes('#')) return written;
    this.ambiguous ||= /#(?![\da-f]{2})|#00/i.test(written);
    return unescapeName(written);
  }

  /** Poppler mends a number with a second sign or point in its own way. */
  number(): number {
    const { data, end } = this;
    const negative = data[this.start] === 0x2d;
    let digits = 0;
    let divisor = 0;
    for (let at = this.start + (negative || data[this.start] === 0x2b ? 1 : 0); at < end; at++) {
      const byte = data[at] as number;
      if (byte >= 0x30) {
        digits = digits * 10 + byte - 0x30;
        divisor *= 10;
      } else if (byte === 0x2e && divisor === 0) divisor = 1;
      else this.ambiguous = true;
    }
    this.hadPoint = divisor > 0;
    return (negative ? 0 - digits : digits) / (divisor || 1);
  }

  string(): Uint8Array {
    return this.plainString() ?? this.anyString();
  }

  /** Nearly all strings need no unescaping. */
  private plainString(): Uint8Array | undefined {
    const { data, start, end } = this;
    const isHex = data[start] === 0x3c;
    if (isHex && (end - start) % 2 === 1) return undefined;
    const length = Math.max(0, end - start - 2) >> (isHex ? 1 : 0);
    const bytes = length > 2 ? new Uint8Array(length) : undefined;
    let key = 1;
    for (let index = 0, at = start + 1; index < length; index++) {
      const first = data[at++] as number;
      const byte = isHex ? ((HEX[first] as number) << 4) | (HEX[data[at++] as number] as number) : first;
      if (byte < 0 || (!isHex && (byte === 0x5c || byte === 0x0d))) return undefined;
      if (bytes) bytes[index] = byte;
      else key = (key << 8) | byte;
    }
    return bytes ?? SHORT_STRINGS.get(key) ?? shortString(key, length);
  }

  private anyString(): Uint8Array {
    const syntax = new Syntax(this.data, this.start);
    const token = syntax.next();
    this.ambiguous ||= syntax.ambiguous;
    return token.type === 'string' ? token.value : new Uint8Array();
  }

  private token(): TokenKind {
    const { data } = this;
    let at = this.end;
    while (at < data.length && CLASSES[data[at] as number] === SPACE) at++;
    if (at >= data.length) return this.nextPart();
    this.start = at;
    const first = data[at] as number;
    const kind = CLASSES[first];
    if (kind === DELIMITER && first !== 0x2f) return this.delimited(first);
    at++;
    if (kind === NUMERIC) while (at < data.length && CLASSES[data[at] as number] === NUMERIC) at++;
    else while (at < data.length && (CLASSES[data[at] as number] as number) < SPACE) at++;
    this.end = at;
    if (kind !== LETTER) return kind === NUMERIC ? 'number' : 'name';
    this.operator = 0;
    if (at - this.start > LONGEST_OPERATOR) return /^(true|false|null)$/.test(this.text()) ? 'word' : 'operator';
    for (let letter = this.start; letter < at; letter++)
      this.operator = (this.operator << 8) | (data[letter] as number);
    return 'operator';
  }

  private nextPart(): TokenKind {
    while (this.parts[this.part]?.length === 0) this.part++;
    const data = this.parts[this.part++];
    if (data) this.passed += this.data.length;
    this.start = this.end = data ? 0 : this.data.length;
    this.data = data ?? this.data;
    return data ? this.token() : 'end';
  }

  private delimited(first: number): TokenKind {
    const { data, start } = this;
    const doubled = (first === LESS || first === GREATER) && data[start + 1] === first;
    this.end = start + (doubled ? 2 : 1);
    if (doubled) return first === LESS ? 'open' : 'close';
    if (first === LESS || first === PARENTHESIS) return this.skipString(first === PARENTHESIS);
    if (first === OPEN_BRACKET) return 'open';
    if (first === CLOSE_BRACKET) return 'close';
    if (first === PERCENT) return this.comment();
    this.ambiguous = true;
    return 'word';
  }

  private comment(): TokenKind {
    const { data } = this;
    // A run of comments is skipped in one go, to keep the stack flat.
    let inComment = true;
    for (; this.end < data.length; this.end++) {
      const byte = data[this.end] as number;
      if (byte === 0x0a || byte === 0x0d) inComment = false;
      else if (byte === 0x25) inComment = true;
      else if (!inComment && CLASSES[byte] !== SPACE) break;
    }
    // A comment runs on into the next stream. After an inline image, it may be image data behind a chance `EI`.
    this.ambiguous ||= (inComment && this.part < this.parts.length) || this.imageStart > 0;
    return this.token();
  }

  private skipString(literal: boolean): TokenKind {
    const { data } = this;
    let at = this.end;
    let depth = 1;
    for (; depth > 0 && at < data.length; at++) {
      const byte = data[at];
      if (byte === (literal ? 0x29 : 0x3e)) depth--;
      else if (literal && byte === 0x28) depth++;
      else if (literal && byte === 0x5c) at++;
    }
    this.end = Math.min(at, data.length);
    this.ambiguous ||= depth > 0;
    return 'string';
  }

  private inlineImage(): TokenKind {
    const { data, end: start } = this;
    let kind = this.token();
    while (kind !== 'end' && kind !== 'operator') kind = this.token();
    if (this.operator !== IMAGE_DATA || this.data !== data) {
      this.ambiguous = true;
      return kind;
    }
    this.imageStart = this.end + 1;
    const at = endOfImage(data, start, this.imageStart);
    this.ambiguous ||= at < 0;
    this.start = start;
    this.end = at < 0 ? data.length : at + 2;
    return 'image';
  }
}

function shortString(key: number, length: number): Uint8Array {
  const bytes = Uint8Array.from({ length }, (_, index) => key >> (8 * (length - 1 - index)));
  SHORT_STRINGS.set(key, bytes);
  return bytes;
}
