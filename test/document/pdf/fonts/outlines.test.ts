import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../../support/pdf.js';
import { throughGhostscript } from '../../../support/samples.js';
import { rewrite } from '../support/files.js';
import { apart, bounds, embedding, glyphsOf, inkBounds, specimen } from '../support/fonts.js';
import { cff, type1 } from '../support/postscript-fonts.js';
import { trueType } from '../support/truetype.js';

const asType1 = (program, hex = '01') => embedding(program, hex, { key: 'FontFile', font: '/Subtype /Type1' });
const asCff = (program, hex = '01') => embedding(program, hex, { key: 'FontFile3', font: '/Subtype /Type1' });
const [LETTER_A, GRAVE, A_GRAVE] = [34, 124, 174];
const TRIANGLE = '300 hlineto -100 200 rlineto';
const step = (x, y) => `${x} ${y} rmoveto 0 2 callothersubr`;
const FLEX = [step(200, 0), step(-150, 0), step(50, -80), step(100, 0), step(100, 0), step(50, 80), step(50, 0)];
const TYPE1_ACCENTED = {
  Agrave: '30 500 hsbw 70 260 500 65 193 seac',
  A: `30 500 hsbw 0 hmoveto ${TRIANGLE} closepath endchar`,
  grave: `70 500 hsbw 0 hmoveto ${TRIANGLE} closepath endchar`,
};

/** A pixel is a hundredth of an em. */
function expectAsDrawn(pdf) {
  const drawn = inkBounds(pdf);
  const errors = bounds(glyphsOf(pdf)[0].outline).map((edge, side) => Math.abs(edge - drawn[side]));
  expect(Math.max(...errors)).toBeLessThan(0.015);
}

describe('an outline lies where Poppler draws', () => {
  test.each([
    '10 20 rmoveto 100 50 100 150 -30 200 60 -90 rcurveline',
    '500 40 vmoveto 200 -30 100 50 100 150 -30 200 rlinecurve',
    '0 hmoveto 90 100 200 50 100 100 -50 80 100 vvcurveto',
    '0 hmoveto 90 100 200 50 100 100 -50 80 100 hhcurveto',
    '0 hmoveto 100 200 50 100 100 50 80 100 70 hvcurveto',
    '0 hmoveto 100 200 50 100 100 50 80 100 70 vhcurveto',
    '0 20 hstem 10 20 hintmask #c0 0 hmoveto 300 200 -100 100 vlineto',
    '0 hmoveto 50 60 200 70 80 90 100 hflex -100 vlineto',
    '0 hmoveto 50 60 70 200 80 90 100 -40 110 hflex1 -100 vlineto',
    '0 hmoveto 50 60 70 90 80 0 90 0 100 -40 110 -20 50 flex -300 vlineto',
    '0 hmoveto 50 60 70 90 80 0 90 0 100 -40 110 flex1 -100 vlineto',
    '0 hmoveto 60 50 90 70 0 80 0 90 -40 100 110 flex1 -100 hlineto',
  ])('the CFF glyph %s', (source) => expectAsDrawn(asCff(cff([[LETTER_A, `${source} endchar`]]))));

  const triangle = `0 hmoveto ${TRIANGLE} endchar`;
  test.each([
    [
      'an accented CFF glyph',
      asCff(
        cff([
          [A_GRAVE, '260 500 65 193 endchar'],
          [LETTER_A, triangle],
          [GRAVE, triangle],
        ]),
      ),
    ],
    ['a slanted CFF glyph', asCff(cff([[LETTER_A, triangle]], { slant: 1 }))],
    ['an accented Type 1 glyph', asType1(type1(TYPE1_ACCENTED))],
    ['a Type 1 glyph under a matrix', asType1(type1(TYPE1_ACCENTED, { matrix: '0.0005 0 0.0002 0.0005 0 0' }), '02')],
    [
      'a Type 1 glyph with flex, a change of hints and a division',
      asType1(
        type1(
          {
            A: `40 500 hsbw 0 1 3 callothersubr pop callsubr 0 hmoveto 0 1 callothersubr ${FLEX.join(' ')} 50 440 0 3 0 callothersubr pop pop setcurrentpoint 900 3 div vlineto closepath endchar`,
          },
          { subroutines: ['0 20 hstem return'] },
        ),
      ),
    ],
    ['a TrueType glyph that its bearing shifts', embedding(trueType([{ height: 700, bearing: 90 }]), '01')],
  ])('%s', (_, pdf) => expectAsDrawn(pdf));
});

const systemFont = (name) => readFileSync(execFileSync('fc-match', ['-f', '%{file}', name], { encoding: 'utf8' }));
const LATIN = '/Encoding /WinAnsiEncoding';
const times = (hex) => specimen(`/Subtype /Type1 /BaseFont /Times-Italic ${LATIN}`, hex);

describe.each([
  [
    'a TrueType font of the system',
    (hex) => embedding(systemFont('Liberation Serif'), hex, { font: `/Subtype /TrueType ${LATIN}`, flags: 32 }),
  ],
  ['a font that Cairo embeds', (hex) => rewrite(times(hex), 'pdftocairo -pdf')],
  ['a font that Ghostscript embeds', (hex) => throughGhostscript(times(hex), '-dPDFSETTINGS=/prepress')],
])('%s', (_, page) => {
  test.each(['67', 'c5', '80'])('has the glyph %s where Poppler draws it', (hex) => expectAsDrawn(page(hex)));

  test.each([
    ['Ghostscript', (pdf) => throughGhostscript(pdf)],
    ['Cairo', (pdf) => rewrite(pdf, 'pdftocairo -pdf')],
  ])('keeps its outlines through %s', (_, write) => {
    const original = page('67c5');
    const [before, after] = [glyphsOf(original), glyphsOf(write(original))];
    expect(after).toHaveLength(2);
    for (const at of [0, 1]) expect(apart(before[at].outline, after[at].outline)).toBeLessThan(0.005);
    expect(apart(before[0].outline, after[1].outline)).toBeGreaterThan(0.05);
  });
});

test('a blank glyph has an empty outline', () => {
  expect(glyphsOf(asCff(cff([[1, 'endchar']])))[0].outline).toEqual([]);
});

test.each([
  ['a component of itself', embedding(trueType([{ component: 1 }]), '01')],
  ['a subroutine that calls itself', asCff(cff([[1, '-107 callgsubr']], { subroutines: ['-107 callgsubr'] }))],
  [
    'calls that multiply',
    asCff(
      cff([[1, '-107 callgsubr']], {
        subroutines: Array.from({ length: 9 }, (_, at) => `${`${at - 106} callgsubr `.repeat(at < 8 ? 30 : 0)}return`),
      }),
    ),
  ],
  ['an accent of itself', asType1(type1({ A: '0 500 hsbw 0 0 0 65 65 seac' }))],
  ['data that is no font', embedding('no font', '01')],
])('a glyph with %s has an id but no outline', (_, pdf) => {
  expect(glyphsOf(pdf)).toMatchObject([{ id: expect.any(String), outline: undefined }]);
});

test.each([
  ['TrueType', trueType([{ component: 2 }, { height: 700 }]), embedding],
  ['CFF', cff([[LETTER_A, '0 hmoveto -107 callgsubr endchar']], { subroutines: [`${TRIANGLE} return`] }), asCff],
  ['Type 1', Buffer.from(type1(TYPE1_ACCENTED), 'latin1'), asType1],
])('damage to a %s font throws nothing, and an outline never changes under the same id', (_, program, embed) => {
  const random = seeded(3);
  const [whole] = glyphsOf(embed(program, '01'));
  for (let round = 0; round < 400; round++) {
    const damaged = Buffer.from(program);
    damaged[Math.floor(random() * damaged.length)] = random() * 256;
    const [{ id, outline }] = glyphsOf(embed(damaged, '01'));
    expect(id === whole.id ? outline : whole.outline).toEqual(whole.outline);
  }
});
