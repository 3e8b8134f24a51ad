import { BruteForceParser, DocumentParser, Scanner, type SecurityHandler, type XRefEntry } from '#libpdf';
import { PdfRef, Unreadable } from './objects.js';
import './xref-sections.js';

/** Where a file's objects lie, and how to decrypt them. */
export interface Xref {
  entries: Map<number, XRefEntry>;
  root: PdfRef | null;
  info: PdfRef | null;
  security: SecurityHandler | null;
  /** Whether objects had to be searched for. Poppler's own search may find others. */
  repaired: boolean;
  /** Whether a section could not be read, so that objects may be missing from `entries`. */
  partial: boolean;
}

const OBJECT_HEADER = /^[ \t\r\n\f\0]*(\d+)[ \t\r\n\f]+(\d+)[ \t\r\n\f]*obj(?=[ \t\r\n\f\0\d(<[/%])/;
const HEADER_BYTES = 48;

/** Throws if the file has no objects, or cannot be decrypted. */
export function readXref(bytes: Buffer, password: string | undefined): Xref {
  const scanner = new Scanner(bytes);
  const parsed = new DocumentParser(scanner, { credentials: password }).parse();
  // The library's search drops the trailer, and would then hand over ciphertext as content.
  const lostKey = parsed.recoveredViaBruteForce && bytes.includes('/Encrypt');
  if (lostKey || !parsed.isAuthenticated) throw new Unreadable('its encryption cannot be read');

  const entries = parsed.xref;
  const misplaced: [number, number][] = [];
  for (const [number, entry] of entries) {
    if (entry.type !== 'uncompressed') continue;
    // macOS lists unused numbers as objects at offset 0.
    if (entry.offset === 0) entries.delete(number);
    else if (objectHeader(bytes, entry.offset)?.ref.number !== number) misplaced.push([number, entry.generation]);
  }
  const found = misplaced.length > 0 ? new BruteForceParser(scanner).recover() : null;
  for (const [number, generation] of misplaced) {
    const offset = found?.xref.getOffset(number, generation);
    entries.set(number, offset === undefined ? { type: 'free' } : { type: 'uncompressed', offset, generation });
  }

  const reference = (key: string): PdfRef | null => {
    const ref = parsed.trailer.getRef(key);
    return ref ? new PdfRef(ref.objectNumber, ref.generation) : null;
  };
  const warned = parsed.warnings.some((warning) => /xref/i.test(warning));
  return {
    entries,
    root: reference('Root'),
    info: reference('Info'),
    security: parsed.securityHandler,
    repaired: parsed.recoveredViaBruteForce || warned || misplaced.length > 0,
    partial: warned && !parsed.recoveredViaBruteForce,
  };
}

/** The `12 0 obj` at an offset, and where it ends. */
export function objectHeader(bytes: Buffer, offset: number): { ref: PdfRef; end: number } | undefined {
  const match = OBJECT_HEADER.exec(bytes.toString('latin1', offset, offset + HEADER_BYTES));
  return match ? { ref: new PdfRef(Number(match[1]), Number(match[2])), end: offset + match[0].length } : undefined;
}
