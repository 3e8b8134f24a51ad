import { isUtf8 } from 'node:buffer';
import { decodeTextString } from '#libpdf';

/**
 * A PDF object. A `string` is a name, with one character for each byte; a `Uint8Array` is a PDF string.
 * An indirect dictionary, array or stream is the same JavaScript object each time that it is resolved.
 */
export type PdfValue = null | boolean | number | string | Uint8Array | Stored[] | PdfDict | PdfStream;

/** What an array or a dictionary holds. `Objects.resolve` makes a value of it. */
export type Stored = PdfValue | PdfRef | WholeReal;

export type PdfDict = Map<string, Stored>;

export class PdfRef {
  constructor(
    readonly number: number,
    readonly generation: number,
  ) {}
}

/** A whole number written with a point, such as `90.0`. Poppler ignores it where it expects an integer. */
export class WholeReal {
  constructor(readonly value: number) {}
}

export class PdfStream {
  constructor(
    readonly dict: PdfDict,
    /** The data, decrypted but with its filters still on. */
    readonly raw: () => Buffer,
  ) {}
}

/** The file can be read in more than one way here, so Poppler may see something else. */
export class Unreadable extends Error {}

/** Where an entry is looked up. Anything but a dictionary or a stream has no entries. */
export type Holder = Stored | undefined;

/** Reads entries through references. An entry that is absent or of another type is undefined. */
export class Objects {
  constructor(
    private readonly load: (ref: PdfRef) => Stored,
    private readonly decode = decodeText,
  ) {}

  /** Null for a reference that leads nowhere. */
  resolve(stored: Stored | undefined): PdfValue {
    const direct = this.direct(stored);
    return direct instanceof WholeReal ? direct.value : direct;
  }

  /** Like `resolve`, but keeps `1.0` apart from `1`. */
  direct(stored: Stored | undefined): PdfValue | WholeReal {
    const loaded = stored instanceof PdfRef ? this.load(stored) : (stored ?? null);
    return loaded instanceof PdfRef ? null : loaded;
  }

  /** A dictionary, or the dictionary of a stream. */
  entries(holder: Holder): PdfDict | undefined {
    const value = this.direct(holder);
    if (value instanceof PdfStream) return value.dict;
    return value instanceof Map ? value : undefined;
  }

  get(holder: Holder, key: string): PdfValue {
    return this.resolve(this.entries(holder)?.get(key));
  }

  dict(holder: Holder, key: string): PdfDict | undefined {
    const value = this.get(holder, key);
    return value instanceof Map ? value : undefined;
  }

  stream(holder: Holder, key: string): PdfStream | undefined {
    const value = this.get(holder, key);
    return value instanceof PdfStream ? value : undefined;
  }

  array(holder: Holder, key: string): Stored[] | undefined {
    const value = this.get(holder, key);
    return Array.isArray(value) ? value : undefined;
  }

  /** The items of an entry that may be one value or an array of them. */
  list(holder: Holder, key: string): Stored[] {
    const stored = this.entries(holder)?.get(key);
    const value = this.resolve(stored);
    if (Array.isArray(value)) return value;
    return value === null ? [] : [stored ?? null];
  }

  name(holder: Holder, key: string): string | undefined {
    const value = this.get(holder, key);
    return typeof value === 'string' ? value : undefined;
  }

  number(holder: Holder, key: string): number | undefined {
    const value = this.get(holder, key);
    return typeof value === 'number' ? value : undefined;
  }

  /** Only a number that is written as an integer. */
  integer(holder: Holder, key: string): number | undefined {
    const value = this.direct(this.entries(holder)?.get(key));
    return typeof value === 'number' && Number.isInteger(value) ? value : undefined;
  }

  /** An array that holds nothing but numbers. */
  numbers(holder: Holder, key: string): number[] | undefined {
    const items = this.array(holder, key)?.map((item) => this.resolve(item));
    return items?.every((item) => typeof item === 'number') ? items : undefined;
  }

  /** A text string, such as a title. */
  text(holder: Holder, key: string): string | undefined {
    const value = this.get(holder, key);
    return value instanceof Uint8Array ? this.decode(value) : undefined;
  }
}

/** For what is read before references can be followed. */
export const DIRECT = new Objects(() => null);

/** PDFDocEncoding. A byte that it leaves undefined stands for itself, so that no two strings read alike. */
const CHARACTERS = Array.from(
  { length: 256 },
  (_, byte) => decodeTextString(Uint8Array.of(byte)) || String.fromCharCode(byte),
);
// biome-ignore lint/suspicious/noControlCharactersInRegex: ESC encloses a language, and perhaps a country
const LANGUAGE_ESCAPE = { utf8: /\x1b(?:[a-z]{2}){1,2}\x1b/gi, utf16: /\x1b[\u4141-\u7a7a]{1,2}\x1b/g };

/** A text string. Little-endian UTF-16 is not in the standard, but viewers read it. */
export function decodeText(string: Uint8Array): string {
  const bytes = asBuffer(string);
  const mark = bytes.toString('hex', 0, 3);
  if (mark === 'efbbbf' && isUtf8(bytes)) return bytes.toString('utf8', 3).replace(LANGUAGE_ESCAPE.utf8, '');
  if (!/^(feff|fffe)/.test(mark))
    return bytes.toString('latin1').replace(/[^ -~]/g, (byte) => CHARACTERS[byte.charCodeAt(0)] as string);
  const end = bytes.length - (bytes.length % 2);
  const units = Buffer.from(bytes.subarray(2, end));
  if (mark.startsWith('feff')) units.swap16();
  return units.toString('utf16le').replace(LANGUAGE_ESCAPE.utf16, '') + bytes.toString('latin1', end);
}

/** A name as people read it: as UTF-8 if it is that, and else a byte at a time. */
export function decodeName(name: string): string {
  const bytes = Buffer.from(name, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : name;
}

/** The same memory, with Buffer's methods. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
