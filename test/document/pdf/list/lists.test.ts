import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compareWithTrace } from '../../../../scripts/lists/agreement.mjs';
import { tracePages } from '../../../../scripts/lists/traced.mjs';
import { listPacker, listUnpacker } from '../../../../src/document/pdf/list/packing.js';
import { makePdf, stream, text } from '../../../support/pdf.js';
import { scratch } from '../../../support/run.js';
import { open } from '../support/files.js';
import { fontOf, specimen } from '../support/fonts.js';

function listsOf(pdf) {
  const { lists, tree } = open(pdf);
  return tree.pages.map((page) => lists.read(page).list);
}

describe('a list, set against `mutool trace`,', () => {
  const CONTENT = `q 0.9 0.2 -0.2 0.9 40 10 cm 0.2 0.4 0.6 rg 3 w 0 1 1 0 K
    10 10 80 40 re B 10 90 m 40 150 70 30 99 90 c 120 99 130 60 v 150 20 160 60 y S
    BT /F1 12 Tf 1 Tc 4 Tw 80 Tz 14 TL 20 200 Td [(Total) -300 (due: 12)] TJ 3 Ts (raised) ' 2 Tr 1 2 (a b) " ET Q
    q 0 0 300 300 re W n /Half gs /Form Do Q q 30 0 0 20 9 400 cm BI /W 2 /H 1 /BPC 8 /CS /G ID az EI Q`;
  const page = (content, entries) =>
    makePdf([{ content, entries, resources: '/XObject << /Form 3 0 R >> /ExtGState << /Half << /ca 0.5 >> >>' }], {
      objects: [
        stream(`0 0 9 9 re f ${text('In a form', 5, 5)}`, '/Subtype /Form /BBox [0 0 99 99] /Matrix [2 0 0 1 5 250]'),
      ],
    });
  const compare = (listed, traced) =>
    compareWithTrace(listsOf(listed)[0], tracePages(join(scratch({ 'a.pdf': traced }), 'a.pdf'), 1)[0]);

  test.each(['', '/Rotate 90 /CropBox [5 7 500 600]', '/Rotate 270', '/UserUnit 2'])(
    'agrees on a page with "%s"',
    (entries) => {
      const { count, strays } = compare(page(CONTENT, entries), page(CONTENT, entries));
      expect(strays).toEqual([]);
      expect(count).toBeGreaterThan(70);
    },
  );

  test.each([
    ['place', '-300', '-330'],
    ['size', '/W 2 /H 1', '/W 1 /H 2'],
    ['width', '3 w', '3.1 w'],
    ['colour', '0.6 rg', '0.61 rg'],
    ['opacity', '/Half gs', ''],
  ])('disagrees with a page of another %s', (property, from, to) => {
    const { strays } = compare(page(CONTENT), page(CONTENT.replace(from, to)));
    expect(new Set(strays.map((stray) => stray.property))).toEqual(new Set([property]));
  });
});

test.each(['0 0 0 1', '1 0 0 0', '0.2 0.7 0.4 0.1', '0.9 0.5 1 0.6'])(
  'the inks %s have the colour that Poppler draws',
  (inks) => {
    const input = makePdf([{ content: `${inks} k 0 0 9 9 re f`, size: [4, 4] }]);
    const drawn = spawnSync('pdftoppm', ['-r', '72', '-'], { input }).stdout.subarray(-3);
    const { rgb } = listsOf(input)[0].items[0].fill.paint;
    for (const [channel, level] of drawn.entries()) expect(Math.abs(rgb[channel] - level)).toBeLessThan(1.5);
  },
);

test.each([
  ['a colour has the wrong number of components', '0.2 0.4 0.6 scn'],
  ['a colour space is missing', '/Lost cs 1 scn'],
])('there is a gap where %s', (gap, colour) => {
  expect(listsOf(makePdf([`${colour} 0 0 9 9 re f`]))[0].gaps).toEqual([gap]);
});

test.each([
  ['uni0915', 'क'],
  ['f_i', 'fi'],
  ['one.oldstyle', '1'],
  ['ffi', '\ufb03'],
  ['g17', ''],
])('a glyph named %s has the text "%s", not that of its code', (name, expected) => {
  const font = fontOf(
    specimen(`/Subtype /Type1 /BaseFont /Helvetica /Encoding << /Differences [65 /${name}] >>`, '41'),
  );
  expect(font.decode(Buffer.from('A'))[0].text).toBe(expected);
});

test('packed lists hold each shape once, and come out whole even if the sender is replaced', () => {
  const [first, second] = listsOf(makePdf([text('abba'), text('cab')]));
  const [pack, unpack] = [listPacker(), listUnpacker()];
  const sent = [pack([first]), pack([second]), listPacker()([second])].map((packed) => structuredClone(packed));
  expect(sent.map(({ shapes }) => shapes.length)).toEqual([2, 1, 3]);
  expect(sent.flatMap(unpack)).toEqual(structuredClone([first, second, second]));
});

test('items that two lists share are sent once, and stay one object', () => {
  const [first, second] = listsOf(makePdf([text('abba'), text('cab')]));
  const longer = { ...second, items: [...first.items, ...second.items] };
  const packed = structuredClone(listPacker()([first, longer]));
  const unpacked = listUnpacker()(packed);
  expect(packed.glyphs).toHaveLength(7);
  expect(unpacked).toEqual(structuredClone([first, longer]));
  expect(unpacked[1].items[0]).toBe(unpacked[0].items[0]);
});

test('the box of a line without an appearance holds the line, whatever its rectangle says', () => {
  const entries = '/Annots [<< /Subtype /Line /Rect [0 0 0 0] /L [10 20 90 40] >>]';
  const [{ items }] = listsOf(makePdf([{ content: '', size: [100, 100], entries }]));
  expect(items[0].box).toEqual({ x: 0, y: 60, width: 90, height: 40 });
});

test.each([')', '(a (nested) string)', '{ pop }'])('a Unicode map that holds %s is read to its end', (odd) => {
  const map = stream(`${odd} 1 beginbfchar <41> <0042> endbfchar`);
  const font = fontOf(specimen('/Subtype /Type1 /BaseFont /Helvetica /ToUnicode 4 0 R', '41', [map]));
  expect(font.decode(Buffer.from('A'))[0].text).toBe('B');
});
