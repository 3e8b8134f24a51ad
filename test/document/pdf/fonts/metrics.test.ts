import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { makePdf, stream } from '../../../support/pdf.js';
import { bounds, embedding, fontOf, glyphsOf, inkBounds, specimen } from '../support/fonts.js';
import { trueType } from '../support/truetype.js';

const BOXES = trueType([{ height: 700 }, { height: 400 }]);
const composite = (encoding, hex, entries, objects = []) =>
  embedding(BOXES, hex, {
    font: `/Subtype /Type0 /Encoding ${encoding}`,
    cid: `/Subtype /CIDFontType2 ${entries}`,
    objects,
  });
const cmap = (body) =>
  stream(`begincmap 2 begincodespacerange <00> <7f> <8000> <ffff> endcodespacerange ${body} endcmap`);
const MIXED = '1 begincidchar <20> 2 endcidchar 1 begincidrange <8100> <8105> 0 endcidrange';

/** How far Poppler's pen moves for each code of a simple font, by where a word after it starts. */
function popplerAdvances(font, codes) {
  const show = (code) =>
    `BT /F 1000 Tf 9 50 Td <${code.toString(16).padStart(2, '0')}> Tj /F1 9 Tf 20 Ts (mark) Tj 0 Ts ET`;
  const input = makePdf(
    codes.map((code) => ({ content: show(code), size: [2000, 2000], fonts: '/F 3 0 R' })),
    { objects: [`<< ${font} >>`] },
  );
  const words = execFileSync('pdftotext', ['-bbox', '-', '-'], { input, encoding: 'utf8' });
  return [...words.matchAll(/xMin="([\d.]+)".*>mark</g)].map(([, x]) => Math.round(x - 9));
}

test.each([
  '/BaseFont /Helvetica',
  '/BaseFont /Arial,BoldItalic /Encoding /WinAnsiEncoding',
  '/BaseFont /TimesNewRomanPS-ItalicMT /Encoding /MacRomanEncoding',
  '/BaseFont /Times-Bold /Encoding /WinAnsiEncoding',
  '/BaseFont /Courier#20New /Encoding /MacRomanEncoding',
  '/BaseFont /SymbolMT',
  '/BaseFont /ZapfDingbats',
  '/BaseFont /Unknown /Encoding << /Differences [32 /none /W 255 /i /constructor] >>',
  '/BaseFont /Unknown /FontDescriptor << /Flags 262144 /MissingWidth 77 >>',
  '/BaseFont /Helvetica /FirstChar 65 /LastChar 67 /Widths [100 null 300 400] /FontDescriptor << /MissingWidth 77 >>',
  '/BaseFont /Helvetica /FirstChar 65.0 /Widths [100 200]',
])('every code advances as in Poppler with %s', (entries) => {
  const font = `/Subtype /Type1 ${entries}`;
  const codes = Array.from({ length: 256 }, (_, code) => code);
  const glyphs = fontOf(specimen(font, '')).decode(Uint8Array.from(codes));
  expect(glyphs.map(({ advance, placed }) => placed && Math.round(advance * 1000))).toEqual(
    popplerAdvances(font, codes),
  );
});

test.each([
  ['listed widths', composite('/Identity-H', '00010002', '/W [1 [600 700]]')],
  ['a range of widths', composite('/Identity-H', '00010002', '/W [0 5 600]')],
  ['a default width', composite('/Identity-H', '00010002', '/DW 800 /W [2 [100]]')],
  ['vertical defaults', composite('/Identity-V', '00010002', '/W [1 [600 700]] /DW2 [500 -700]')],
  ['vertical metrics', composite('/Identity-V', '00010002', '/W2 [1 [-600 100 300] 2 2 -500 300 200]')],
  ['codes of two lengths', composite('6 0 R', '810120', '/W [1 [600 700]]', [cmap(MIXED)])],
])('a composite font with %s puts its glyphs where Poppler does', (_, pdf) => {
  const pen = [0, 0];
  const placed = glyphsOf(pdf).flatMap(({ outline, origin, advance, placed }) => {
    expect(placed).toBe(true);
    const moved = outline.map((line) => line.map((value, at) => value + pen[at % 2] + (at % 2 ? origin.y : origin.x)));
    pen[fontOf(pdf).vertical ? 1 : 0] += advance;
    return moved;
  });
  expect(bounds(placed)).toEqual(inkBounds(pdf).map((edge) => expect.closeTo(edge, 1.5)));
});

test.each([
  ['a predefined map', composite('/UniJIS-UCS2-H', '0001', '')],
  ['half a code', composite('/Identity-H', '01', '')],
  ['a default width that is no integer', composite('/Identity-H', '0001', '/DW 600.5')],
  ['two widths for one glyph', composite('/Identity-H', '0001', '/W [1 [500] 1 [600]]')],
  ['a map that builds on another', composite('6 0 R', '20', '', [cmap(`/H usecmap ${MIXED}`)])],
  [
    'a code that is mapped twice',
    composite('6 0 R', '20', '', [cmap(`${MIXED} 1 begincidrange <1f> <21> 0 endcidrange`)]),
  ],
])('a glyph is not surely placed with %s', (_, pdf) => {
  expect(glyphsOf(pdf)).toMatchObject([{ placed: false }]);
});

test('word spacing applies only to a code 32 of one byte', () => {
  const spaces = (pdf) => glyphsOf(pdf).map(({ isSpace }) => isSpace);
  expect(spaces(composite('6 0 R', '208101', '', [cmap(MIXED)]))).toEqual([true, false]);
  expect(spaces(composite('/Identity-H', '0020', ''))).toEqual([false]);
});

test('a Type 3 glyph has its procedure, and a width in the units of its matrix', () => {
  const font = '/Subtype /Type3 /FontMatrix [0.01 0 0 0.01 0 0] /FirstChar 1 /Widths [60] /CharProcs << /box 4 0 R >>';
  const [box, none] = glyphsOf(specimen(`${font} /Encoding << /Differences [1 /box] >>`, '0102', [stream('60 0 d0')]));
  expect(box).toMatchObject({ advance: 0.6, outline: undefined, substitute: undefined, placed: true });
  expect(box.procedure.stream).toMatchObject({ number: 4 });
  expect(none.procedure).toBeUndefined();
});

test('the program is read once, and not before an id or outline is asked for', () => {
  let reads = 0;
  const font = fontOf(embedding(BOXES, ''), () => reads++);
  const [first, second, again] = font.decode(Uint8Array.of(1, 2, 1));
  expect({ name: font.name, embedded: font.embedded, reads }).toEqual({ name: 'Boxes', embedded: true, reads: 0 });
  expect(again).toBe(first);
  expect(first.id).not.toBe(second.id);
  expect([first.outline.length, reads]).toEqual([1, 1]);
});

test('a Unicode map that cannot be parsed costs only the text', () => {
  const font = fontOf(specimen('/Subtype /Type1 /BaseFont /Courier /ToUnicode 4 0 R', '', [stream('<no hex>')]));
  expect(font.fault).toBeInstanceOf(Error);
  expect(font.decode(Uint8Array.of(65))).toMatchObject([{ text: '', advance: 0.6, placed: true }]);
});
