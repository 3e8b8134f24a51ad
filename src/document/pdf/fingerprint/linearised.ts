import type { ParsedPdf } from '../objects/file.js';
import { objectHeader } from '../objects/indirect.js';
import { PdfStream } from '../objects/objects.js';
import { attributesOf, type PdfPage } from '../objects/pages.js';
import { decodeStream } from '../objects/streams.js';

const HINT_HEADER_BYTES = 36;

/**
 * In a linearised file, Poppler finds pages by the hint table and not by the tree, and they inherit nothing.
 * True if both ways lead to the same pages.
 */
export function hintsAgree({ bytes, fileLength, objects }: ParsedPdf, pages: PdfPage[]): boolean {
  const first = /^(?:\s|%[^\r\n]*)*(?=\d)/.exec(bytes.toString('latin1', 0, 1024))?.[0].length ?? 0;
  const parameters = objects.entries(objectHeader(bytes, first)?.ref);
  // A file that was updated or written again no longer has the length /L, which ends its linearisation.
  const length = objects.number(parameters, 'L');
  if (!parameters?.has('Linearized') || (length !== bytes.length && length !== fileLength)) return true;

  const inherits = (page: PdfPage): boolean => {
    const own = attributesOf(objects, page.dict);
    return (['mediaBox', 'cropBox', 'rotate', 'resources'] as const).some((key) => page[key] && !own[key]);
  };
  if (objects.integer(parameters, 'N') !== pages.length || objects.number(parameters, 'P')) return false;
  if (objects.integer(parameters, 'O') !== pages[0]?.objectNumber || pages.some(inherits)) return false;
  if (pages.length === 1) return true;

  const hints = objects.resolve(objectHeader(bytes, objects.numbers(parameters, 'H')?.[0] ?? 0)?.ref);
  const table = hints instanceof PdfStream ? decodeStream(objects, hints).data : undefined;
  if (!table || table.length < HINT_HEADER_BYTES) return false;
  // The later pages' objects are numbered from 1, and the table says how many each page has (ISO 32000-1, F.4.1).
  const least = table.readUInt32BE(0);
  const width = table.readUInt16BE(8);
  let expected = 1;
  return pages.slice(1).every((page, index) => {
    const found = page.objectNumber === expected;
    expected += least + readBits(table, 8 * HINT_HEADER_BYTES + (index + 1) * width, width);
    return found;
  });
}

function readBits(data: Buffer, start: number, count: number): number {
  let value = 0;
  for (let bit = start; bit < start + count; bit++)
    value = 2 * value + (((data[bit >> 3] ?? 0) >> (7 - (bit & 7))) & 1);
  return value;
}
