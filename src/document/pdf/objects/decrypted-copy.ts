import type { ParsedPdf } from './file.js';
import { objectHeader } from './indirect.js';
import { asBuffer, PdfRef, PdfStream } from './objects.js';
import { isMark, Syntax } from './syntax.js';

const LENGTH = /\/Length\s+\d+(\s+\d+\s+R)?/g;
const CRYPT = /\/Crypt(?=[\s/\]>])/;

/**
 * The file without its encryption. Objects keep their numbers and their faults, so that Poppler still reports those.
 * `replaced` holds other sources for some, by their numbers.
 */
export function decryptedCopy(pdf: ParsedPdf, replaced = new Map<number, string>()): Buffer {
  const { entries, searched, root, info } = pdf.xref;
  const parts: Buffer[] = [];
  let length = 0;
  const write = (...more: (string | Buffer)[]): void => {
    for (const part of more) {
      parts.push(typeof part === 'string' ? Buffer.from(part, 'latin1') : part);
      length += part.length;
    }
  };
  write(/^%PDF-\d\.\d/.exec(pdf.bytes.toString('latin1', 0, 8))?.[0] ?? '%PDF-1.7', '\n%\xe2\xe3\xcf\xd3\n');

  const rows = new Map([[0, row(0, 0, 0xffff)]]);
  for (const [number, entry] of [...new Map([...searched(), ...entries])].sort(([a], [b]) => a - b)) {
    if (replaced.has(number)) {
      const generation = entry.type === 'uncompressed' ? entry.generation : 0;
      rows.set(number, row(1, length, generation));
      write(`${number} ${generation} obj\n${replaced.get(number)}\nendobj\n`);
      continue;
    }
    if (entry.type === 'compressed') rows.set(number, row(2, entry.container, entry.index));
    if (entry.type !== 'uncompressed') continue;
    const ref = new PdfRef(number, entry.generation);
    const value = pdf.objects.resolve(ref);
    // These describe how the encrypted file is laid out.
    if (pdf.objects.name(value, 'Type') === 'XRef' || pdf.objects.get(value, 'Linearized')) continue;
    rows.set(number, row(1, length, entry.generation));
    const source = decryptedSource(pdf, entry.offset, ref);
    const body = value instanceof PdfStream ? streamParts(source, value.raw()) : [source];
    write(`${number} ${entry.generation} obj\n`, ...body, '\nendobj\n');
  }

  const [last, start] = [([...rows.keys()].at(-1) ?? 0) + 1, length];
  const table = Buffer.concat([...rows.set(last, row(1, start, 0)).values()]);
  const index = [...rows.keys()].map((number) => `${number} 1`).join(' ');
  const link = (key: string, ref: PdfRef | null): string => (ref ? `/${key} ${ref.number} ${ref.generation} R` : '');
  write(`${last} 0 obj\n<< /Type /XRef /W [1 4 4] /Size ${last + 1} /Index [${index}] /Length ${table.length}\n`);
  write(`${link('Root', root)} ${link('Info', info)} >>\nstream\n`, table, '\nendstream\nendobj\n');
  write(`startxref\n${start}\n%%EOF\n`);
  return Buffer.concat(parts);
}

/** An object as it is written, up to its stream's data, but with its strings in the clear. */
function decryptedSource({ bytes, xref }: ParsedPdf, offset: number, ref: PdfRef): string {
  const syntax = new Syntax(bytes, objectHeader(bytes, offset)?.end ?? bytes.length);
  let source = '';
  let token = syntax.next();
  while (token.type !== 'eof' && !['endobj', 'stream', 'obj'].some((mark) => isMark(token, mark))) {
    const next = syntax.next();
    const clear = token.type === 'string' && xref.security?.decryptString(token.value, ref);
    source += clear ? `<${asBuffer(clear).toString('hex')}>` : bytes.toString('latin1', token.position, next.position);
    token = next;
  }
  return source;
}

function streamParts(dict: string, clear: Buffer): (string | Buffer)[] {
  // Poppler complains of a /Crypt filter here. Another in its place keeps the filters in step with their parameters.
  const data = CRYPT.test(dict) ? Buffer.from(`${clear.toString('hex')}>`) : clear;
  return [dict.replace(CRYPT, '/AHx').replace(LENGTH, `/Length ${data.length}`), '\nstream\n', data, '\nendstream'];
}

function row(type: number, place: number, last: number): Buffer {
  const bytes = Buffer.alloc(9, type);
  bytes.writeUInt32BE(place >>> 0, 1);
  bytes.writeUInt32BE(last >>> 0, 5);
  return bytes;
}
