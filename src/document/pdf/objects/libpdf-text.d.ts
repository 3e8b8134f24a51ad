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
    decode(bytes: Uint8Array): { code: number; length: number }[];
    /** In thousandths of the font size. */
    getWidth(code: number): number;
    toUnicode(code: number): string;
  }

  export function parseToUnicode(data: Uint8Array): UnicodeMap;
  export function parseFont(dict: PdfDict): Font;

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
