import { Syntax, unescapeName } from '../objects/syntax.js';

/** `image` is a whole inline image; `word` is true, false or null. */
export type TokenKind = 'number' | 'name' | 'string' | 'open' | 'close' | 'word' | 'operator' | 'image' | 'end';

const OPERATORS = new Map(
  `" ' B B* BDC BI BMC BT BX CS DP Do EMC ET EX F G ID J K M MP Q RG S SC SCN T* TD TJ TL Tc Td Tf Tj Tm Tr Ts Tw Tz
   W W* b b* c cm cs d d0 d1 f f* g gs h i j k l m n q re rg ri s sc scn sh v w y`
    .split(/\s+/)
    .map((name) => [Buffer.from(name).readUIntBE(0, name.length), name]),
);

const [LETTER, NUMERIC, SPACE, DELIMITER] = [0, 1, 2, 3];
const CLASSES = new Uint8Array(256);
for (const byte of Buffer.from('0123456789+-.')) CLASSES[byte] = NUMERIC;
for (const byte of Buffer.from('\0\t\n\f\r ')) CLASSES[byte] = SPACE;
for (const byte of Buffer.from('()<>[]{}/%')) CLASSES[byte] = DELIMITER;

const AFTER_IMAGE = /^([\0\t\n\f\r ][\t\n\f\r -~]*)?($|\(|\bID\s)/;
const LOOK_AHEAD = 12;
const HEX = Int8Array.from({ length: 256 }, (_, byte) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(byte).toLowerCase()),
);

/** Steps through the tokens of a page's or form's content streams. A token is only a position until it is asked for. */
export class ContentLexer {
  /** The stream that holds the token, from `start` up to `end`. */
  data: Buffer = Buffer.alloc(0);
  start = 0;
  end = 0;
  /** The last operator, or '' for an unknown one. */
  operator = '';
  /** Where the last inline image's data starts. */
  imageStart = 0;
  /** Whether Poppler may have split what was read so far into other tokens. */
  ambiguous = false;
  private part = 0;

  constructor(private readonly parts: Buffer[]) {}

  next(): TokenKind {
    const kind = this.token();
    return kind === 'operator' && this.operator === 'BI' ? this.inlineImage() : kind;
  }

  text(): string {
    return this.data.toString('latin1', this.start, this.end);
  }

  name(): string {
    const written = this.text().slice(1);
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
    for (let at = this.start + Number(negative || data[this.start] === 0x2b); at < end; at++) {
      const byte = data[at] as number;
      if (byte >= 0x30) {
        digits = digits * 10 + byte - 0x30;
        divisor *= 10;
      } else if (byte === 0x2e && divisor === 0) divisor = 1;
      else this.ambiguous = true;
    }
    return (negative ? 0 - digits : digits) / (divisor || 1);
  }

  string(): Uint8Array {
    return this.plainString() ?? this.anyString();
  }

  /** Nearly all strings need no unescaping, and a page may have one for each glyph. */
  private plainString(): Uint8Array | undefined {
    const { data, start, end } = this;
    const isHex = data[start] === 0x3c;
    if (isHex && (end - start) % 2 === 1) return undefined;
    const bytes = new Uint8Array(Math.max(0, end - start - 2) >> Number(isHex));
    for (let index = 0, at = start + 1; index < bytes.length; index++) {
      const first = data[at++] as number;
      const byte = isHex ? ((HEX[first] as number) << 4) | (HEX[data[at++] as number] as number) : first;
      if (byte < 0 || (!isHex && (byte === 0x5c || byte === 0x0d))) return undefined;
      bytes[index] = byte;
    }
    return bytes;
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
    const length = at - this.start;
    if (length > 3 && /^(true|false|null)$/.test(this.text())) return 'word';
    this.operator = (length <= 3 && OPERATORS.get(data.readUIntBE(this.start, length))) || '';
    this.ambiguous ||= this.operator === '';
    return 'operator';
  }

  private nextPart(): TokenKind {
    while (this.parts[this.part]?.length === 0) this.part++;
    const data = this.parts[this.part++];
    this.start = this.end = data ? 0 : this.data.length;
    this.data = data ?? this.data;
    return data ? this.token() : 'end';
  }

  private delimited(first: number): TokenKind {
    const { data, start } = this;
    const character = String.fromCharCode(first);
    const doubled = (character === '<' || character === '>') && data[start + 1] === first;
    this.end = start + (doubled ? 2 : 1);
    if (character === '[' || (doubled && character === '<')) return 'open';
    if (character === ']' || doubled) return 'close';
    if (character === '%') return this.comment();
    if (character === '(' || character === '<') return this.skipString(character === '(');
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

  /** The data may hold an `EI` by chance, so the image ends at the first that content follows. */
  private inlineImage(): TokenKind {
    const { data, end: start } = this;
    let kind = this.token();
    while (kind !== 'end' && kind !== 'operator') kind = this.token();
    if (this.operator !== 'ID' || this.data !== data) {
      this.ambiguous = true;
      return kind;
    }
    this.imageStart = this.end + 1;
    let at = data.indexOf('EI', this.imageStart);
    while (at >= 0 && !AFTER_IMAGE.test(data.toString('latin1', at + 2, at + 2 + LOOK_AHEAD)))
      at = data.indexOf('EI', at + 2);
    this.ambiguous ||= at < 0;
    this.start = start;
    this.end = at < 0 ? data.length : at + 2;
    return 'image';
  }
}
