import { describe, expect, test } from 'vitest';
import { stream } from '../../../support/pdf.js';
import { look } from '../support/files.js';
import { embedding, glyphsOf, pixels, specimen } from '../support/fonts.js';
import { cff, type1 } from '../support/postscript-fonts.js';
import { trueType } from '../support/truetype.js';

const COMPOSITE = '/Subtype /Type0 /Encoding /Identity-H';
const box = (height) => `400 hlineto ${height} vlineto -400 hlineto return`;
const boxes = (heights, options) =>
  trueType(
    heights.map((height) => ({ height })),
    options,
  );
const cffBoxes = (heights, options) =>
  cff(
    heights.map((_, at) => [at + 1, `0 hmoveto ${at - 107} callgsubr endchar`]),
    { subroutines: heights.map(box), ...options },
  );
const type1Boxes = (heights, options) =>
  type1(
    Object.fromEntries(heights.map((_, at) => [`g${at}`, `0 500 hsbw 0 hmoveto ${at} callsubr closepath endchar`])),
    {
      subroutines: heights.map(box),
      tag: 'A'.repeat(heights.length).padEnd(6, 'B'),
      ...options,
    },
  );

/** For each kind of font: what writes boxes of given heights at the codes from 1 on, and how it is embedded. */
const KINDS = [
  ['TrueType', boxes, {}],
  ['composite TrueType', boxes, { font: COMPOSITE, cid: '/Subtype /CIDFontType2' }],
  ['Type 1', type1Boxes, { key: 'FontFile', font: '/Subtype /Type1' }],
  ['CFF', cffBoxes, { key: 'FontFile3', font: '/Subtype /Type1' }],
  [
    'CID-keyed CFF',
    (heights, options) => cffBoxes(heights, { isCidKeyed: true, ...options }),
    { key: 'FontFile3', font: COMPOSITE, cid: '/Subtype /CIDFontType0' },
  ],
];

/** Whether the two files' glyphs have one id, one outline, and the same pixels in Poppler. */
function alike(a, b) {
  const [[one], [other]] = [glyphsOf(a), glyphsOf(b)];
  const outline = JSON.stringify(one.outline) === JSON.stringify(other.outline);
  return { id: one.id === other.id, outline, pixels: pixels(a).equals(pixels(b)) };
}
const SAME = { id: true, outline: true, pixels: true };
const DIFFERENT = { id: false, outline: false, pixels: false };

describe.each(KINDS)('in a %s font', (_, write, how) => {
  const page = (heights, code, options = {}, { preamble = '', text = '0041', descriptor = '' } = {}) => {
    const hex = `${code}`.padStart(how.cid ? 4 : 2, '0');
    const map = stream(`${preamble}begincmap\n1 beginbfchar\n<${hex}> <${text}>\nendbfchar\nendcmap`);
    return embedding(write(heights, options), hex, {
      ...how,
      font: `${how.font ?? '/Subtype /TrueType'} /ToUnicode 6 0 R`,
      descriptor,
      objects: [map],
    });
  };
  const original = page([700, 400], 1);

  test('a glyph keeps its ids and outline in another subset, under another code', () => {
    const subset = page([200, 300, 700], 3);
    expect(alike(original, subset)).toEqual(SAME);
    expect(glyphsOf(subset)[0].textId).toBe(glyphsOf(original)[0].textId);
  });

  test.each([
    ['its outline is changed', [690, 400]],
    ['its code leads to another glyph', [400, 700]],
  ])('a glyph with the same width and text gets another id and outline when %s', (_, heights) => {
    const changed = page(heights, 1);
    expect(glyphsOf(changed)).toMatchObject([{ text: 'A', advance: glyphsOf(original)[0].advance }]);
    expect(alike(original, changed)).toEqual(DIFFERENT);
  });

  test("the font's bounding box counts, as Poppler places glyphs by it", () => {
    const small = (top) =>
      Buffer.from(page([700], 1, { top }).toString('latin1').replace('100 Tf 150', '30 Tf 50.4'), 'latin1');
    expect(alike(small(900), small(2500))).toEqual({ ...DIFFERENT, outline: true });
  });

  test.each([
    ['its text', { text: '0058' }],
    ['a Unicode map that Poppler stops reading', { preamble: '\0' }],
    ['a Unicode map hidden in a string', { preamble: '(' }],
    ['the ascent of the font', { descriptor: '/Ascent 500' }],
  ])('only the text id changes with %s', (_, change) => {
    const changed = page([700, 400], 1, {}, change);
    expect(look(changed)).not.toBe(look(original));
    expect(alike(original, changed)).toEqual(SAME);
    expect(glyphsOf(changed)[0].textId).not.toBe(glyphsOf(original)[0].textId);
  });
});

describe('in a TrueType font', () => {
  const [tall, short] = [{ height: 700 }, { height: 400 }];
  const composite = (program, hex, more = '', objects = []) =>
    embedding(program, hex, { font: COMPOSITE, cid: `/Subtype /CIDFontType2 ${more}`, objects });

  test('a component counts by its shape, not its number', () => {
    const page = (glyphs) => embedding(trueType(glyphs), '03');
    expect(alike(page([tall, short, { component: 1 }]), page([short, tall, { component: 2 }]))).toEqual(SAME);
    expect(alike(page([tall, short, { component: 1 }]), page([tall, short, { component: 2 }]))).toEqual(DIFFERENT);
  });

  test.each([
    ['the side bearing', trueType([{ ...tall, bearing: 90 }])],
    ['the units of the font', trueType([tall], { unitsPerEm: 2000 })],
  ])('%s counts', (_, program) => {
    expect(alike(embedding(trueType([tall]), '01'), embedding(program, '01'))).toEqual(DIFFERENT);
  });

  test('the map from CIDs to glyphs is followed', () => {
    const mapped = composite(trueType([tall, short]), '0001', '/CIDToGIDMap 6 0 R', [stream('\0\0\0\x02')]);
    expect(alike(mapped, composite(trueType([tall, short]), '0002'))).toEqual(SAME);
    expect(alike(mapped, composite(trueType([tall, short]), '0001'))).toEqual(DIFFERENT);
  });

  test('a character map counts where Poppler refuses the font for it', () => {
    const cmap = Buffer.from('00000001000100000000ffff', 'hex');
    const broken = composite(trueType([tall], { extraTables: { cmap } }), '0001');
    expect(alike(composite(trueType([tall]), '0001'), broken)).toMatchObject({ id: false, pixels: false });
  });

  test('unknown tables leave only the whole font to go by', () => {
    const page = (glyphs) => embedding(trueType(glyphs, { extraTables: { gvar: Buffer.alloc(20) } }), '01');
    expect(alike(page([tall]), page([tall]))).toEqual(SAME);
    expect(alike(page([tall]), page([tall, short])).id).toBe(false);
  });
});

describe('a font that is not embedded', () => {
  const page = (name, hex, more = '') => specimen(`/Subtype /Type1 /BaseFont /${name} ${more}`, hex);
  const original = page('Helvetica', '41');

  test.each([
    ['spelling', page('ArialMT', '41')],
    ['encoding', page('Helvetica', '07', '/Encoding << /Differences [7 /A] >>')],
  ])('has the same substitute in another %s', (_, other) => {
    expect(pixels(other).equals(pixels(original))).toBe(true);
    expect(glyphsOf(other)).toMatchObject([{ substitute: glyphsOf(original)[0].substitute, outline: undefined }]);
  });

  test.each([
    ['face', page('Arial,Bold', '41')],
    ['glyph behind the code', page('Helvetica', '41', '/Encoding << /Differences [65 /B] >>')],
    ['weight', page('Helvetica', '41', '/FontDescriptor << /Flags 32 /FontWeight 700 >>')],
    ['width of m', page('Helvetica', '41', '/FirstChar 109 /Widths [400]')],
  ])('has another id and substitute with another %s', (_, other) => {
    expect(alike(original, other)).toMatchObject({ id: false, pixels: false });
    expect(glyphsOf(other)[0].substitute).not.toBe(glyphsOf(original)[0].substitute);
  });
});
