/** The parts of @libpdf/core that scripts/libpdf.mjs exposes. */
declare module '#libpdf' {
  import type { PdfDict, PdfRef } from '@libpdf/core';

  export class Scanner {
    constructor(bytes: Uint8Array);
    readonly bytes: Uint8Array;
    readonly position: number;
    moveTo(offset: number): void;
  }

  export type Token = { position: number } & (
    | { type: 'eof' }
    | { type: 'number'; value: number; isInteger: boolean }
    | { type: 'name' | 'keyword' | 'delimiter'; value: string }
    | { type: 'string'; value: Uint8Array; format: 'literal' | 'hex' }
  );

  export class TokenReader {
    constructor(scanner: Scanner);
    readonly scanner: Scanner;
    nextToken(): Token;
    extractText(start: number, end: number): string;
  }

  export type XRefEntry =
    | { type: 'free' }
    | { type: 'uncompressed'; offset: number; generation: number }
    | { type: 'compressed'; streamObjNum: number; indexInStream: number };

  export class XRefParser {
    readonly scanner: Scanner;
    parseAt(offset: number): { entries: Map<number, XRefEntry>; trailer: PdfDict };
    parseSubsection(entries: Map<number, XRefEntry>): void;
  }

  export interface SecurityHandler {
    decryptString(data: Uint8Array, objectNumber: number, generation: number): Uint8Array;
    decryptStream(data: Uint8Array, objectNumber: number, generation: number): Uint8Array;
    /** False for metadata that the file leaves in the clear. */
    shouldEncryptStream(type: unknown): boolean;
    encryption: {
      algorithm: string;
      revision: number;
      keyLengthBits: number;
      permissionsRaw: number;
      encryptMetadata: boolean;
    };
  }

  export interface ParsedDocument {
    trailer: PdfDict;
    xref: Map<number, XRefEntry>;
    warnings: string[];
    recoveredViaBruteForce: boolean;
    isEncrypted: boolean;
    isAuthenticated: boolean;
    securityHandler: SecurityHandler | null;
  }

  export class DocumentParser {
    constructor(scanner: Scanner, options: { credentials?: string });
    parse(): ParsedDocument;
  }

  export class BruteForceParser {
    constructor(scanner: Scanner);
    recover(): {
      xref: { getOffset(objectNumber: number, generation: number): number | undefined };
      trailer: { Root: PdfRef };
    } | null;
  }

  export interface FilterParameters {
    getNumber(key: string): { value: number } | undefined;
  }

  export const FilterPipeline: {
    register(filter: { name: string; decode(data: Uint8Array, parameters?: FilterParameters): Uint8Array }): void;
    decode(data: Uint8Array, filter: { name: string; params: FilterParameters }): Uint8Array;
  };

  export function applyPredictor(data: Uint8Array, parameters: FilterParameters): Uint8Array;
  export function decodeTextString(bytes: Uint8Array): string;
}
