/** The parts of @libpdf/core that parse content streams and decode text, as scripts/libpdf.mjs exposes them. */
declare module '#libpdf/text' {
  import type { Matrix, PdfDict } from '@libpdf/core';

  export { Matrix, PdfArray, PdfDict, PdfName, PdfNumber, PdfStream } from '@libpdf/core';

  export type Operand =
    | { type: 'number'; value: number }
    | { type: 'name'; value: string }
    | { type: 'string'; value: Uint8Array }
    | { type: 'array'; items: Operand[] }
    | { type: 'dict'; entries: Map<string, Operand> }
    | { type: 'bool' | 'null' };

  /** An inline image is the operator `BI`, without operands. */
  export interface Operation {
    operator: string;
    operands?: Operand[];
  }

  export const KNOWN_OPERATORS: Record<string, unknown>;

  export class ContentStreamParser implements Iterable<Operation> {
    constructor(bytes: Uint8Array);
    [Symbol.iterator](): Iterator<Operation>;
  }

  export interface UnicodeMap {
    get(code: number): string | undefined;
  }

  export interface Font {
    /** In thousandths of the font size. */
    getWidth(code: number): number;
    toUnicode(code: number): string;
  }

  export function parseToUnicode(data: Uint8Array): UnicodeMap;
  export function parseFont(dict: PdfDict): Font;

  export interface CMap {
    vertical: boolean;
    readCharCode(bytes: Uint8Array, offset: number): { code: number; length: number };
    inner: {
      /** By the code's length in bytes. */
      codeToCid: Map<number, Map<number, number>>;
      codeToCidRanges: { from: number; to: number; cid: number; codeLength: number }[];
    };
  }

  export function parseCMap(data: Uint8Array): CMap;

  export const GLYPH_TO_UNICODE: Record<string, number>;
  export const WIN_ANSI_TO_UNICODE: (number | undefined)[];
  export const MAC_GLYPH_NAMES: string[];
  /** Of the 14 standard fonts, by glyph name. One number stands for all glyphs. */
  export const FONT_GLYPH_WIDTHS: Record<string, Record<string, number> | number>;

  /** What a CFF font can refer to by number. */
  export const STANDARD_STRINGS: string[];
  export function getPredefinedEncoding(id: number): { getName(code: number): string | undefined };
  export function getPredefinedCharset(id: number, isCidKeyed: false): { getSIDForGID(glyph: number): number };

  /** The graphics state as far as it places text. It saves and restores `font` without looking into it. */
  export class TextState<AnyFont> {
    font: AnyFont | null;
    fontSize: number;
    charSpacing: number;
    wordSpacing: number;
    horizontalScale: number;
    leading: number;
    rise: number;
    renderMode: number;
    readonly ctm: Matrix;
    readonly textRenderingMatrix: Matrix;
    readonly stackDepth: number;
    beginText(): void;
    setTextMatrix(...matrix: number[]): void;
    concatMatrix(...matrix: number[]): void;
    moveTextPosition(x: number, y: number): void;
    moveTextPositionAndSetLeading(x: number, y: number): void;
    moveToNextLine(): void;
    advanceChar(width: number, isSpace: boolean): void;
    applyTjAdjustment(thousandths: number): void;
    saveGraphicsState(): void;
    restoreGraphicsState(): void;
    restoreGraphicsStateTo(depth: number): void;
  }
}
