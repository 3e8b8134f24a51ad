import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ParsedPdf } from '../../../src/document/pdf/objects/file.js';
import { PdfRef, Unreadable } from '../../../src/document/pdf/objects/objects.js';
import { decodeStream, MAX_STREAM_BYTES } from '../../../src/document/pdf/objects/streams.js';
import { assemble, makePdf, stream, text } from '../../support/pdf.js';
import { open, patch, rewrite } from './support/files.js';

const THIRD = new PdfRef(3, 0);
const holding = (object) => new ParsedPdf(makePdf([''], { objects: [object] }));

test('objects are read as plain values', () => {
  const { objects } = holding('<< /A [1 -2.5 3.0 true null /N#c3#a9 2 0 R] /T <feff00e9> /U (\xef\xbb\xbf\xc3\xa9) >>');
  const items = objects.array(THIRD, 'A').map((item) => objects.resolve(item));
  expect(items.slice(0, 6)).toEqual([1, -2.5, 3, true, null, 'N\xc3\xa9']);
  expect(objects.name(items[6], 'Type')).toBe('Pages');
  expect([objects.text(THIRD, 'T'), objects.text(THIRD, 'U')]).toEqual(['é', 'é']);
});

test('a malformed object is read as far as it goes, but not by the strict reader', () => {
  const { objects, strict } = holding('<< /A 1 stray /B 2 /C');
  expect([objects.number(THIRD, 'A'), objects.number(THIRD, 'B')]).toEqual([1, 2]);
  expect(() => strict.resolve(THIRD)).toThrow(Unreadable);
});

test('a stream that is its own length is read up to its end', () => {
  const { objects } = holding('<< /Length 3 0 R >>\nstream\ndata\nendstream');
  expect(decodeStream(objects, objects.resolve(THIRD)).data.toString()).toBe('data\n');
});

test('a stream is not inflated past the limit', () => {
  const bomb = deflateSync(Buffer.alloc(MAX_STREAM_BYTES + 1), { level: 1 });
  const { objects } = holding(stream(bomb, '/Filter /FlateDecode'));
  expect(decodeStream(objects, objects.resolve(THIRD))).toMatchObject({ fault: 'unread', data: { length: 0 } });
});

test('an encrypted file opens with either password, and with no other', () => {
  const file = rewrite(makePdf([text('Secret')]), 'qpdf --encrypt user owner 256 --');
  for (const password of ['user', 'owner']) {
    const { document, tree } = open(file, password);
    const content = document.objects.stream(tree.pages[0].dict, 'Contents');
    expect(decodeStream(document.objects, content).data.toString()).toContain('(Secret)');
  }
  expect(() => open(file, 'wrong')).toThrow(Unreadable);
});

test('junk before the header, or an offset that points at a line end, needs no repair', () => {
  const file = makePdf(['']);
  const [line, offset] = /startxref\n(\d+)/.exec(file.toString('latin1'));
  expect(new ParsedPdf(Buffer.concat([Buffer.from('junk\n'), file])).xref.repaired).toBe(false);
  expect(new ParsedPdf(patch(file, line, `startxref\n${offset - 1}`)).xref.repaired).toBe(false);
  expect(new ParsedPdf(patch(file, line, 'startxref\n20')).xref.repaired).toBe(true);
});

test('pages are found through nested nodes, inherit from the nearest, and survive a loop', () => {
  const { tree } = open(
    assemble([
      '<< /Type /Catalog /Pages 2 0 R >>',
      '<< /Count 1 /Kids [3 0 R 5 0 R] /MediaBox [0 0 10 10] /Rotate 90 >>',
      '<< /Kids [4 0 R 2 0 R] /MediaBox [0 0 20 20] >>',
      '<< /Type /Page /Rotate 0 >>',
      '<< >>',
    ]),
  );
  expect(tree).toMatchObject({
    complete: false,
    pages: [
      { objectNumber: 4, mediaBox: [0, 0, 20, 20], rotate: 0 },
      { objectNumber: 5, mediaBox: [0, 0, 10, 10], rotate: 90 },
    ],
  });
});
