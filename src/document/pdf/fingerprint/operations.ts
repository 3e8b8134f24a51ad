import type { Pair } from '../../../model/sides.js';
import { ContentLexer, RESOURCE_OF } from '../objects/content.js';

/**
 * How strings in two fonts are compared: by their codes if the fonts are equal, or else by a test of their glyphs.
 * `spacing` says that word spacing may be in force, which makes code 32 special.
 */
export type SameText = 'same-codes' | ((a: ContentLexer, b: ContentLexer, spacing: boolean) => boolean);

export interface Surroundings {
  /** The content inherits a graphics state. */
  nested: boolean;
  font(names: Pair<string>): SameText | false;
  sameResource(category: string, names: Pair<string>): boolean;
}

const NUMBER = /^[+-]?(\d{1,9}\.?|\d{0,9}\.\d+)$/;
const TAKE_INTEGERS = new Set(['J', 'j', 'Tr']);
/** Poppler drops the operands past this many. */
const MAX_OPERANDS = 32;

/** Whether two contents are the same operations, apart from spacing, spelling and the names of resources. */
export function sameOperations(data: Pair<Buffer[]>, surroundings: Surroundings): boolean {
  const a = new ContentLexer(data.original);
  const b = new ContentLexer(data.candidate);
  const state = new Operations(a, b, surroundings);
  for (;;) {
    const kind = a.next();
    if (b.next() !== kind || a.ambiguous || b.ambiguous) return false;
    if (kind === 'end') return true;
    if (!state[kind]()) return false;
  }
}

/** One method for each kind of token, which says whether the two lexers' tokens mean the same. */
class Operations {
  private font: SameText | false = false;
  private readonly savedFonts: (SameText | false)[] = [];
  private spacing: boolean;
  /** The open arrays and dictionaries, by the lengths of their brackets. */
  private readonly brackets: number[] = [];
  private operands = 0;
  private lastName?: Pair<string> & { index: number };
  private respelt = false;
  /** Whether the operands are a name and a number, as a font is chosen. */
  private sized = false;

  constructor(
    private readonly a: ContentLexer,
    private readonly b: ContentLexer,
    private readonly surroundings: Surroundings,
  ) {
    this.spacing = surroundings.nested;
  }

  number(): boolean {
    this.count();
    if (this.operands === 2 && this.lastName) this.sized = NUMBER.test(this.a.text());
    if (this.sameBytes()) return true;
    this.respelt = true;
    const [first, second] = [this.a.text(), this.b.text()];
    return NUMBER.test(first) && NUMBER.test(second) && Number(first) === Number(second);
  }

  name(): boolean {
    if (this.brackets.length > 0) return this.sameBytes() || this.a.name() === this.b.name();
    if (this.renamed()) return false;
    this.lastName = { original: this.a.name(), candidate: this.b.name(), index: this.operands++ };
    return true;
  }

  /** Outside a dictionary, a string can only be text to show. */
  string(): boolean {
    this.count();
    const font = this.brackets.includes(2) ? 'same-codes' : this.font;
    if (font === 'same-codes') return this.sameBytes() || Buffer.compare(this.a.string(), this.b.string()) === 0;
    // The `"` operator sets word spacing with two numbers before its string.
    return font !== false && font(this.a, this.b, this.spacing || this.operands > 1);
  }

  open(): boolean {
    this.count();
    this.brackets.push(this.a.end - this.a.start);
    return this.sameBytes();
  }

  close(): boolean {
    return this.brackets.pop() === this.a.end - this.a.start && this.sameBytes();
  }

  word(): boolean {
    this.count();
    return this.sameBytes();
  }

  image(): boolean {
    return this.operands === 0 && this.sameBytes();
  }

  operator(): boolean {
    const { operator } = this.a;
    if (operator !== this.b.operator || this.brackets.length > 0 || this.operands > MAX_OPERANDS) return false;
    if (this.respelt && TAKE_INTEGERS.has(operator)) return false;
    const same = this.lastName || operator === 'Tf' ? this.useName(operator) : true;
    if (operator === 'q') this.savedFonts.push(this.font);
    else if (operator === 'Q') this.font = this.savedFonts.pop() ?? false;
    else if (operator === 'Tw' || operator === '"') this.spacing = true;
    this.operands = 0;
    this.lastName = undefined;
    this.respelt = this.sized = false;
    return same;
  }

  private useName(operator: string): boolean {
    const { lastName, operands, surroundings } = this;
    if (operator === 'Tf') {
      this.font = lastName?.index === 0 && operands === 2 && this.sized && surroundings.font(lastName);
      return this.font !== false;
    }
    const category = RESOURCE_OF.get(operator);
    return category && lastName?.index === operands - 1
      ? surroundings.sameResource(category, lastName)
      : !this.renamed();
  }

  private renamed(): boolean {
    return this.lastName?.original !== this.lastName?.candidate;
  }

  private count(): void {
    if (this.brackets.length === 0) this.operands++;
  }

  private sameBytes(): boolean {
    const { a, b } = this;
    const length = a.end - a.start;
    if (length !== b.end - b.start) return false;
    for (let index = 0; index < length; index++) if (a.data[a.start + index] !== b.data[b.start + index]) return false;
    return true;
  }
}
