import { describe, expect, test } from 'vitest';
import { makePdf, stream } from '../../../support/pdf.js';
import { look, samePages } from '../support/files.js';
import { pixels } from '../support/fonts.js';
import { trueType } from '../support/truetype.js';

const A = { text: '0041', height: 700 };
const B = { text: '0042', height: 400 };
const EXTRA = { text: '0043', height: 200 };
const accented = (component) => ({ text: '00c4', component });

/** A page that shows some codes in a subset of the given glyphs, which are numbered from 1. */
function page(kind, glyphs, codes, { before = '', after = '', descriptor = '', preamble = '', ...font } = {}) {
  const hex = (code) => code.toString(16).padStart(kind === 'simple' ? 2 : 4, '0');
  const widths = glyphs.map(({ width = 500 }) => width).join(' ');
  const texts = glyphs.map(({ text }, index) => `<${hex(index + 1)}> <${text}>`).join('\n');
  const common = '/Type /Font /BaseFont /ABCDEF+Boxes';
  const dict =
    kind === 'simple'
      ? `/Subtype /TrueType /FirstChar 1 /LastChar ${glyphs.length} /Widths [${widths}] /FontDescriptor 4 0 R`
      : `/Subtype /Type0 /Encoding /Identity-H /DescendantFonts [<< ${common} /Subtype /CIDFontType2 /W [1 [${widths}]]
         /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) >> /FontDescriptor 4 0 R >>]`;
  const objects = [
    `<< ${common} ${dict} /ToUnicode 6 0 R >>`,
    `<< /Type /FontDescriptor /FontName /ABCDEF+Boxes /Flags 4 ${descriptor} /FontFile2 5 0 R >>`,
    stream(trueType(glyphs, font)),
    stream(`${preamble}begincmap\n${glyphs.length} beginbfchar\n${texts}\nendbfchar\nendcmap`),
    stream(`BT 9 9 Td <${hex(2)}> Tj ET`, '/Subtype /Form /BBox [0 0 99 99]'),
  ];
  const content = `BT ${before} /F5 30 Tf 10.4 50 Td <${codes.map(hex).join('')}> Tj ET ${after}`;
  const file = makePdf([{ content, size: [120, 99], resources: '/XObject << /X 7 0 R >>' }], { objects });
  const listed = /\/F5 <<[^>]*>>/.exec(file.toString('latin1'));
  return file
    .fill(' ', listed.index, listed.index + listed[0].length)
    .fill('/F5 3 0 R', listed.index, listed.index + 9);
}

describe.each(['simple', 'composite'])('in a %s TrueType font', (kind) => {
  const original = (options) => page(kind, [A, B, accented(2)], [1, 2, 3], options);
  const shifted = (options, a = A, b = B) => page(kind, [EXTRA, a, b, accented(3)], [2, 3, 4], options);

  test.each([
    ['a glyph is added at the end', () => page(kind, [A, B, accented(2), EXTRA], [1, 2, 3])],
    ['a new glyph renumbers the others', () => shifted()],
  ])('a page keeps its fingerprint when %s', (_, candidate) => {
    expect(look(candidate())).toBe(look(original()));
    expect(samePages(original(), candidate())).toEqual([true]);
  });

  test.each([
    ['an outline', () => shifted({}, { ...A, height: 600 })],
    ['a side bearing', () => shifted({}, { ...A, bearing: 90 })],
    ['a width', () => shifted({}, { ...A, width: 900 })],
    ['the text of a glyph', () => shifted({}, { ...A, text: '0058' })],
    ['a component', () => page(kind, [A, B, accented(1)], [1, 2, 3])],
    ['the glyph behind an unchanged code', () => page(kind, [EXTRA, A, B, accented(3)], [1, 2, 3])],
    ['the number of glyphs shown', () => page(kind, [EXTRA, A, B, accented(3)], [2, 3])],
    ['the units of the font', () => shifted({ unitsPerEm: 2000 })],
    ['the bounding box of the font', () => shifted({ top: 2500 })],
    ['a Unicode map hidden in a string', () => shifted({ preamble: '(' })],
  ])('a page loses its fingerprint with %s, as the drawing changes', (_, candidate) => {
    expect(look(candidate())).not.toBe(look(original()));
    expect(samePages(original(), candidate())).toEqual([false]);
  });

  test("a page keeps its fingerprint when only the font's stated ascent changes, which no pixel shows", () => {
    const candidate = shifted({ descriptor: '/Ascent 500' });
    expect(pixels(candidate).equals(pixels(original()))).toBe(true);
    expect(samePages(original(), candidate)).toEqual([true]);
  });

  test('text that a form shows in the font of the page is not taken on trust', () => {
    const [a, b] = [original({ after: '/X Do' }), shifted({ after: '/X Do' })];
    expect(look(a)).not.toBe(look(b));
    expect(samePages(a, b)).toEqual([false]);
  });

  test('a font with tables that are indexed by glyph is compared only whole', () => {
    const options = { extraTables: { gvar: Buffer.alloc(20) } };
    expect(samePages(original(options), shifted(options))).toEqual([false]);
  });
});

test('a glyph may move to code 32 unless word spacing is set', () => {
  const moved = (options) => page('simple', [...Array(31).fill(EXTRA), A, B], [32, 33], options);
  const plain = (options) => page('simple', [A, B], [1, 2], options);
  expect(look(moved())).toBe(look(plain()));
  expect(samePages(plain(), moved())).toEqual([true]);
  expect(look(moved({ before: '9 Tw' }))).not.toBe(look(plain({ before: '9 Tw' })));
  expect(samePages(plain({ before: '9 Tw' }), moved({ before: '9 Tw' }))).toEqual([false]);
});

test('a broken character map counts in a composite font too, which makes no use of it', () => {
  const cmap = Buffer.from('00000001000100000000ffff', 'hex');
  const [whole, broken] = [page('composite', [A], [1]), page('composite', [A, B], [1], { extraTables: { cmap } })];
  expect(look(broken)).not.toBe(look(whole));
  expect(samePages(whole, broken)).toEqual([false]);
});
