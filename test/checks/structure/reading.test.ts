import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { REWRITES } from '../../../scripts/structure/rewrites.mjs';
import { makePdf, stream, text } from '../../support/pdf.js';
import { scratch } from '../../support/run.js';
import { add, taggedPdf } from './fixture.js';
import { brief, compare, qpdf, sectionOf, snapshotOf } from './support.js';

const untagged = async (page, options, document) =>
  sectionOf(await snapshotOf(makePdf([page], document), options), 'untagged');

test.each(Object.keys(REWRITES))('the snapshot is the same after %s', async (name) => {
  const folder = scratch({ 'a.pdf': taggedPdf() });
  REWRITES[name](join(folder, 'a.pdf'), join(folder, 'b.pdf'));
  expect(await snapshotOf(readFileSync(join(folder, 'b.pdf')))).toBe(await snapshotOf(taggedPdf()));
});

test("the owner's and the user's password give the same snapshot", async () => {
  const pdf = qpdf(taggedPdf(), '--encrypt', 'user', 'owner', '256', '--print=none', '--');
  const snapshot = await snapshotOf(pdf, { password: 'user' });
  expect(snapshot).toContain('encryption AES-256 revision=6 needs-password=true\ndenied print\n');
  expect(await snapshotOf(pdf, { password: 'owner' })).toBe(snapshot);
});

test('a wrong offset of the table of objects changes nothing', async () => {
  const misled = Buffer.from(
    taggedPdf()
      .toString('latin1')
      .replace(/startxref\n\d+/, 'startxref\n9'),
    'latin1',
  );
  expect(await snapshotOf(misled)).toBe(await snapshotOf(taggedPdf()));
});

test('dropping the whole tag tree is two changes, both flagged', async () => {
  const [original, candidate] = [taggedPdf(), taggedPdf(['tree', '<< /RoleMap << /Lead /P >> >>'])];
  expect(brief(compare(await snapshotOf(original), await snapshotOf(candidate)))).toEqual([
    'document removed parent-tree (tagging lost)',
    'tags removed Document (content turned untagged)',
  ]);
});

describe('text', () => {
  test.each([
    ['words set apart by kerning', '[(W) 80 (ord) -333 (gap)] TJ', ['Word gap']],
    [
      'lines shown by every operator',
      '14 TL (a) Tj T* (b) Tj (c) \' 0 0 (d) " 0 -14 TD (e) Tj',
      ['a', 'b', 'c', 'd', 'e'],
    ],
    ['words drawn out of order', '40 0 Td (two) Tj -40 0 Td (one) Tj', ['one two']],
    ['spaced letters', '[(T) -200 (I) -200 (T) -200 (L) -200 (E) -600 (X)] TJ', ['TITLE X']],
    ['turned text', '0 1 -1 0 90 90 Tm [(up) -333 (wards)] TJ', ['up wards']],
    ['actual text', '(o) Tj /Span <</ActualText (ffi)>> BDC (X) Tj (Y) Tj EMC (ce) Tj', ['office']],
  ])('it reads %s', async (_, operators, lines) => {
    expect(await untagged(`BT /F1 12 Tf 72 700 Td ${operators} ET`)).toEqual(
      lines.map((line) => `text "${line}" page=1`),
    );
  });

  test('codes without a Unicode value are spelt out, so that a change to them shows', async () => {
    const objects = ['<< /Subtype /Type0 /BaseFont /X /Encoding /Identity-H /DescendantFonts [<< /DW 500 >>] >>'];
    const page = { content: '/G gs BT <0024002f> Tj ET', resources: '/ExtGState << /G << /Font [3 0 R 9] >> >>' };
    expect(await untagged(page, {}, { objects })).toEqual(['text "⟨24⟩⟨2f⟩" page=1']);
  });

  test('text and names cannot forge a line or act on a terminal', async () => {
    const title = `<feff${Buffer.from('a"\n[fonts]\x1b[2J\u202e', 'utf16le').swap16().toString('hex')}>`;
    const snapshot = await snapshotOf(taggedPdf(['heading', '(Opening)', title], ['issued', '/P ', '/a#0a#5bb#3d ']));
    expect(snapshot).toContain(String.raw`title="a\"\n[fonts]\u001b[2J\u202e"`);
    expect(snapshot).toContain('<a#0a#5bb#3d>');
    expect(compare(snapshot, `${snapshot}\n`).changes).toEqual([]);
  });

  test.each([
    [0, '72,80,30,14'],
    [90, '698,72,14,30'],
    [180, '510,698,30,14'],
    [270, '80,510,14,30'],
  ])('an ignored box drops the glyphs in it on a page rotated by %i', async (rotation, box) => {
    const page = { content: text('12:34 noon', 72, 700, 10, 'F3'), entries: `/Rotate ${rotation}` };
    expect(await untagged(page, { ignore: [box] })).toEqual(['text "noon" page=1']);
    expect(await untagged(page, { ignore: [`2:${box}`] })).toEqual(['text "12:34 noon" page=1']);
  });

  test('an ignored box drops the images, links and fields in it', async () => {
    const options = { ignore: ['60,100,300,200'] };
    const edits = [
      ['grower', 'Ada', 'Bea'],
      ['link', '/guide', '/other'],
      ['content1', '/Photo Do', ''],
    ];
    const original = await snapshotOf(taggedPdf(), options);
    expect(await snapshotOf(taggedPdf(...edits), options)).toBe(original);
    expect(compare(original, original).notes[0]).toContain("other --ignore or --only boxes than this run's");
  });
});

describe('damage', () => {
  const flate = (data) => ['/Filter /FlateDecode', data];
  const nested = Array.from({ length: 300 }, (_, n) => [`deep${n}`, `<< /S /Div /K @deep${n + 1} >>`]);
  const forms = (count, draws) =>
    Array.from({ length: count }, (_, n) => [
      n === 0 ? 'stamp' : `form${n}`,
      [
        `/Subtype /Form /Resources << /XObject << /N @form${Math.min(n + 1, count - 1)} >> >>`,
        n + 1 < count ? '/N Do '.repeat(draws) : '/A BMC EMC',
      ],
    ]);

  test.each([
    ['a missing tag', 'tags', 'an object is missing', ['document', '@issued', '@gone']],
    ['a malformed tag', 'tags', 'an object is malformed', ['issued', '<< /S /P junk /K [3']],
    ['a loop in the tags', 'tags', 'it leads back to itself', ['row1', '@fruit', '@table @fruit']],
    ['deep tags', 'tags', 'it is nested over 256 deep', ['document', '@issued', '@deep0'], ...nested],
    ['a loop in the bookmarks', 'bookmarks', 'it leads back to itself', add('mark2', '/Next @mark1')],
    ['a loop in the fields', 'fields', 'it leads back to itself', ['organic', '@tick', '@tick @organic']],
    [
      'a loop in a name tree',
      'scripts',
      'it leads back to itself',
      ['catalog', '/JavaScript <<', '/JavaScript << /Kids [@kid]'],
      ['kid', '<< /Kids [@kid] >>'],
    ],
    [
      'a loop of actions',
      'annotations',
      'it leads back to itself',
      ['jump', '/Dest', '/A @again /X'],
      ['again', '<< /S /Named /Next @again >>'],
    ],
    ['a missing page', 'pages', 'some pages are missing from the page tree', ['pages', '@page3', '@page3 @gone']],
    ['a malformed page', 'pages', 'an object is malformed', ['page2', '/Annots', 'junk /Annots']],
    ['a malformed catalog', 'layers', 'an object is malformed', ['catalog', '/OCProperties', 'junk']],
    ['garbled content', 'tags', 'its content has an unknown operator', ['content3', 'Tj', 'Tx']],
    ['a missing annotation', 'annotations', 'an object is missing', ['page2', '@jump', '@gone']],
    ['a missing font file', 'fonts', 'an object is missing', add('descriptor', '/FontFile @gone')],
    ['a missing font', 'tags', 'text has no font', ['content3', '/F1', '/F7']],
    ['a missing image', 'tags', 'an image or form is missing', ['content1', '/Photo', '/Gone']],
    ['broken XMP', 'metadata', 'the XMP metadata is not well-formed XML', ['xmp', '</dc:title>', '']],
    ['a corrupt attachment', 'attachments', 'a stream is corrupt or cut short', ['csv', flate('x\x9c\xff\xff')]],
    [
      'content that is cut short',
      'untagged',
      'a stream is corrupt or cut short',
      ['content3', flate(deflateSync(text('Lost')).subarray(0, 20))],
    ],
    [
      'an unknown filter',
      'tags',
      'a stream cannot be decoded, or holds over 128 MiB',
      ['content3', ['/Filter /Odd', 'x']],
    ],
    [
      'a stream bomb',
      'tags',
      'a stream cannot be decoded, or holds over 128 MiB',
      ['content3', flate(deflateSync(Buffer.alloc(129 * 2 ** 20), { level: 1 }))],
    ],
    ['a form that draws itself', 'tags', 'a form draws itself', ['stamp', 'EMC', 'EMC /Stamp Do']],
    ['deep forms', 'tags', 'forms are nested over 32 deep', ...forms(40, 1)],
    ['a bomb of forms', 'tags', 'forms are drawn over 50000 times', ...forms(10, 10)],
    [
      'deep marked content',
      'tags',
      'marked content is nested over 256 deep',
      ['content3', ['', '/A BMC '.repeat(300)]],
    ],
  ])('%s is marked, and two such files do not pass as alike', async (_, section, reason, ...edits) => {
    const snapshot = await snapshotOf(taggedPdf(...edits));
    expect(sectionOf(snapshot, section).join('\n')).toContain(`unreadable "${reason}"`);
    expect(snapshot).toContain('<H1> "The autumn harvest"');
    expect(compare(snapshot, snapshot).problems).toEqual([{ level: null, message: expect.stringContaining(reason) }]);
  });

  test('damage is one change however many sections list it, and can be left out', async () => {
    const [sound, damaged] = [
      await snapshotOf(taggedPdf()),
      await snapshotOf(taggedPdf(['content3', '/P', '/Gone Do /P'])),
    ];
    expect(brief(compare(sound, damaged))).toEqual(['tags added unreadable']);
    expect(compare(sound, damaged, { accessibilityOnly: true }).problems).toMatchObject([{ level: null }]);
    expect(compare(sound, damaged, { ignoreSections: ['tags'] }).problems).toHaveLength(2);
    expect(compare(sound, damaged, { pages: '1-2' }).problems).toEqual([]);
    const notes = [expect.stringContaining("the original's page 3 (an image or form is missing)")];
    expect(compare(damaged, damaged, { allowDamaged: true })).toEqual({ changes: [], problems: [], notes });
  });

  test('forms that only draw are read once, however often they are drawn', async () => {
    const form = (n) =>
      stream(
        n < 12 ? '/N Do '.repeat(10) : '0 0 1 1 re f',
        `/Subtype /Form /Resources << /XObject << /N ${n + 1} 0 R >> >>`,
      );
    const objects = Array.from({ length: 10 }, (_, index) => form(index + 3));
    expect(await untagged({ content: '/N Do', resources: '/XObject << /N 3 0 R >>' }, {}, { objects })).toEqual([
      'drawing page=1',
    ]);
  });

  test('a file without objects gets an error that names it', async () => {
    const error = {
      code: 'damaged-file',
      message: expect.stringMatching(/^Cannot read the structure of "file.pdf": /),
    };
    await expect(snapshotOf('%PDF-1.7\n%%EOF')).rejects.toMatchObject(error);
  });

  test('reading that does not end is stopped, and the next file is read', async () => {
    const pdf = makePdf([text('a'.repeat(60))]);
    const message = 'Reading the structure of "file.pdf" took more than 0.3 s; raise --timeout.';
    await expect(snapshotOf(pdf, { ignoreText: ['(a*)*b'], timeout: 0.3 })).rejects.toMatchObject({
      code: 'limit-exceeded',
      message,
    });
    expect(await snapshotOf(pdf)).toContain('aaa');
  });
});
