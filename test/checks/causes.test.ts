import { describe, expect, test } from 'vitest';
import { card, judge, shifted } from '../support/judge.js';
import { seeded, stream, text } from '../support/pdf.js';

const summaries = async (before, after) => (await judge(before, after)).regions.map(({ summary }) => summary);

test('a bar code that moved by a whole number of its modules has moved, and nothing else', async () => {
  const random = seeded(3);
  const modules = Array.from({ length: 144 }, (_, at) =>
    random() < 0.5 ? `${20 + 3 * (at % 12)} ${60 + 3 * Math.floor(at / 12)} 3 3 re f ` : '',
  ).join('');
  expect(await summaries(`${modules} 9 9 2 2 re f`, shifted(modules, 0, -9))).toEqual([
    'shape removed',
    'moved 9 pt down',
  ]);
});

test('other spaces between the words of a line are one finding', async () => {
  const line = (spacing) => `${spacing} Tw ${text('one two three four five six', 20, 100)}`;
  expect(await summaries(line(0), line(1))).toEqual([
    'word spacing changed, which moved words by up to 5 pt: "two three four five six"',
  ]);
});

test('an underline that goes along with pushed words is no finding', async () => {
  const line = (sum, by) => `${text(`Pay ${sum} by card`, 20, 100, 10)} ${55 + by} 98 30 0.5 re f`;
  expect(await summaries(line('12', 0), line('1200', 11.12))).toEqual([
    expect.stringMatching(/"12" → "1200".*; pushes 2 words/),
  ]);
});

test('words that changed colour and moved say both', async () => {
  expect(await summaries(text('Signed', 20, 100), `1 0 0 rg ${text('Signed', 22, 100)}`)).toEqual([
    'colour #000000 → #ff0000: "Signed"; it also moved 2 pt right',
  ]);
});

test('an edge that tilts between corners that both shapes have fails', async () => {
  const shape = (y) => `20 ${y} m 120 20 l 120 70 l 20 70 l 20 20 l f`;
  expect(await summaries(shape(20), shape(21.5))).toEqual(['shape: outline changed']);
});

test('a corner that is rounded fails on a line of 1 pt, and a join that no corner uses does not', async () => {
  const box = (join) => `1 w ${join} j 20.2 20.2 11 11 re S`;
  expect(await summaries(box(0), box(1))).toEqual(['line join mitre → round']);
  const rule = (join) => `1 w ${join} j 20 20 m 90 25 l S`;
  expect((await judge(rule(0), rule(1))).verdict).toBe('PASS');
});

test('glyphs that read otherwise in a colour that is spelt otherwise pass, but other glyphs do not', async () => {
  const map = stream('1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <21> <7a> <0022> endbfrange');
  const page = (words, entries, colour, x) =>
    card(
      `${colour} ${text(words, x, 100, 7, 'G')}`,
      {
        fonts: `/G << /Type /Font /Subtype /Type1 /BaseFont /Times-Roman ${entries} >>`,
        resources: '/ColorSpace << /Grey [/CalGray << /WhitePoint [0.95 1 1.09] >>] >>',
      },
      { objects: [map] },
    );
  const original = page('in 1265', '', '0 g', 20);
  const rewritten = (words) => page(words, '/ToUnicode 3 0 R', '/Grey cs 0 sc', 20.2);
  expect(await judge(original, rewritten('in 1265'))).toMatchObject({
    verdict: 'PASS',
    text_changes: [{ fails: false }],
  });
  expect((await judge(original, rewritten('in 1285'))).verdict).toBe('FAIL');
});

describe('in a line that is one run of glyphs,', () => {
  const line = (nudge) => `BT /F3 10 Tf 20 100 Td [(one two ) ${-nudge} (six) ${nudge} ( ten end)] TJ ET`;

  test('words that all moved are one finding', async () => {
    expect(await summaries(line(0), shifted(line(0), 3, 0))).toEqual(['moved 3 pt right: "one two six ten end"']);
  });

  test('a word that moved is named alone, while the others drift', async () => {
    expect(await summaries(line(0), shifted(line(100), 0.04, 0))).toEqual(['moved 1 pt right: "six"']);
  });

  test('a word that a clip cuts off is found among words that drift', async () => {
    const { verdict, regions } = await judge(line(0), `0 0 115 160 re W n ${shifted(line(0), 0.04, 0)}`);
    expect([verdict, regions.map(({ text }) => text)]).toEqual(['FAIL', ['end']]);
  });
});
