/** The parts of @libpdf/core that scripts/build/libpdf.mjs exposes. */
declare module '#libpdf' {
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

  export interface FilterParameters {
    getNumber(key: string): { value: number } | undefined;
  }

  export interface Decoder {
    decode(data: Uint8Array, parameters: FilterParameters): Uint8Array;
  }

  export const ASCIIHexFilter: new () => Decoder;
  export const ASCII85Filter: new () => Decoder;
  export const RunLengthFilter: new () => Decoder;
  export const LZWFilter: new () => Decoder;
  export function applyPredictor(data: Uint8Array, parameters: FilterParameters): Uint8Array;

  export function decodeTextString(bytes: Uint8Array): string;
  export function canEncodePdfDoc(text: string): boolean;
  export function encodePdfDocEncoding(text: string): Uint8Array;

  type Bytes = Uint8Array;
  type Verified = { encryptionKey: Bytes | null };
  type File = [o: Bytes, u: Bytes, p: number, id: Bytes, keyBytes: number, r: number, encryptMetadata: boolean];

  export function verifyUserPassword(password: Bytes, ...file: File): Verified;
  export function verifyOwnerPassword(password: Bytes, ...file: File): Verified;
  export function verifyUserPasswordR56(password: Bytes, u: Bytes, ue: Bytes, r: number): Verified;
  export function verifyOwnerPasswordR56(password: Bytes, o: Bytes, oe: Bytes, u: Bytes, r: number): Verified;
  export function rc4(key: Bytes, data: Bytes): Bytes;
}
