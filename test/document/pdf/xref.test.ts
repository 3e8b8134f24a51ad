import { describe, expect, test } from 'vitest';
import { decodeStream } from '../../../src/document/pdf/objects/streams.js';
import { makePdf, stream, text } from '../../support/pdf.js';
import { look, open, patch, rewrite } from './support/files.js';

const plain = makePdf([text('One')], { objects: ['<< /Title (Bill) >>'], trailer: '/Info 3 0 R' });
const edit = (bytes, from, to) => Buffer.from(bytes.toString('latin1').replace(from, to), 'latin1');
const lostStart = (bytes) => edit(bytes, /startxref\n\d+(?=\n%%EOF\n$)/, 'startxref\n7');

function read(bytes) {
  const { document, tree } = open(bytes);
  const { objects, xref } = document;
  const content = objects.stream(tree.pages[0].dict, 'Contents');
  return { title: objects.text(xref.info, 'Title'), content: content && `${decodeStream(objects, content).data}` };
}

/** Appends object 5, the content, with a section of its own. */
function update(bytes, line, previous = /startxref\n(\d+)/.exec(bytes.toString('latin1'))[1]) {
  const object = `5 0 obj\n${stream(text(line))}\nendobj\n`;
  const table = `xref\n5 1\n${String(bytes.length).padStart(10, '0')} 00000 n \n`;
  const trailer = `trailer << /Size 6 /Root 1 0 R /Info 3 0 R /Prev ${previous} >>`;
  const end = `\nstartxref\n${bytes.length + object.length}\n%%EOF\n`;
  return Buffer.concat([bytes, Buffer.from(object + table + trailer + end)]);
}

describe('the reader finds what Poppler draws', () => {
  const older = edit(plain, '(One)', '(Old)');
  test.each(
    Object.entries({
      'a wrong startxref': () => lostStart(plain),
      'no startxref': () => patch(plain, 'startxref', ''),
      'a table that counts from 1': () => patch(plain, 'xref\n0 6', 'xref\n1 6'),
      'a table with too few rows': () => patch(plain, 'xref\n0 6', 'xref\n0 9'),
      'a table that leaves an object out': () => edit(patch(plain, 'xref\n0 6', 'xref\n0 5'), /\d+ \d+ n \n(?=tr)/, ''),
      'shifted objects': () => patch(plain, '\n2 0 obj', '\n% longer\n\n2 0 obj'),
      'an update': () => update(older, 'One'),
      'an update with a wrong startxref': () => lostStart(update(older, 'One')),
      'an update with a wrong /Prev': () => update(older, 'One', 30),
      'encryption and a wrong startxref': () => lostStart(rewrite(plain, 'qpdf --encrypt  owner 256 --')),
      'linearisation and a wrong startxref': () => lostStart(rewrite(plain, 'qpdf --linearize')),
    }),
  )('in a file with %s', (_, make) => {
    expect(look(make())).toBe(look(plain));
    expect(read(make())).toEqual({ title: 'Bill', content: text('One') });
  });
});

test.each(['', '--encrypt  owner 256 -- '])('a rebuilt table holds the members of object streams %s', (flags) => {
  const file = lostStart(rewrite(plain, `qpdf ${flags}--object-streams=generate`));
  expect(read(file)).toEqual({ title: 'Bill', content: text('One') });
});

test('a hybrid file has the objects of both its table and its stream', () => {
  const packed = rewrite(plain, 'qpdf --object-streams=generate');
  const [root, info, start] = [/\/Root \d+ 0 R/, /\/Info \d+ 0 R/, /(?<=startxref\n)\d+/].map((part) =>
    part.exec(packed.toString('latin1')),
  );
  const section = `xref\n0 0\ntrailer << /Size 9 ${root} ${info} /XRefStm ${start} >>\nstartxref\n${packed.length}\n%%EOF\n`;
  const hybrid = Buffer.concat([packed, Buffer.from(section)]);
  expect(look(hybrid)).toBe(look(plain));
  expect(read(hybrid)).toEqual({ title: 'Bill', content: text('One') });
  expect(open(hybrid).document.xref.repaired).toBe(false);
});

test('content that a cross-reference stream misplaces is damage, since Poppler does not search for it', () => {
  const packed = rewrite(plain, 'qpdf --object-streams=generate');
  const [header] = /\n\d+ 0 obj(?=\n<< \/Length \d+ \/Filter \/FlateDecode >>)/.exec(packed.toString('latin1'));
  const file = patch(packed, header, header.replace(/\d/, '9'));
  expect(look(file)).toBe(look(makePdf([''])));
  const { lists, tree } = open(file);
  expect(lists.read(tree.pages[0]).damage).not.toHaveLength(0);
});
