import { expect, test } from 'vitest';
import { compareWords } from '../../src/pairing/words.js';
import { normaliseWords } from '../../src/text/normalise.js';

/** Words as they stand in lines of fixed-width characters. */
function page(...lines) {
  return lines.flatMap((line, row) =>
    [...line.matchAll(/\S+/gu)].map(({ 0: text, index }) => ({
      text,
      box: { x: 6 * index, y: 12 * row, width: 6 * text.length, height: 10 },
    })),
  );
}

function changes(original, candidate) {
  const words = { original: normaliseWords(original), candidate: normaliseWords(candidate) };
  return compareWords(words).changes.map((change) => `${change.original} → ${change.candidate}`);
}

const TABLE = page('Net    100   Tax  19', 'Gross  119   Due  10');

test.each([
  ['a ligature', page('o\ufb03ce   hours'), page('office hours')],
  ['a decomposed accent', page('Caf\u00e9  open'), page('Cafe\u0301 open')],
  ['a radical for its ideograph', page('\u2f08口'), page('人口')],
  ['a word split by kerning', page('all together  now'), page('all to gether now')],
  ['another order of extraction', TABLE, TABLE.toSorted((a, b) => a.box.x - b.box.x)],
  ['other line breaks', page('one two three', 'four five six'), page('one two', 'three four five six')],
])('%s is no change', (_, original, candidate) => {
  expect(changes(original, candidate)).toEqual([]);
});

test.each([
  ['a digit', page('Total 1,238.50 EUR'), page('Total 1,288.50 EUR'), ['1,238.50 → 1,288.50']],
  [
    'values swapped between rows',
    TABLE,
    page('Net    119   Tax  19', 'Gross  100   Due  10'),
    ['100 → 119', '119 → 100'],
  ],
  ['values swapped within a row', page('A    10     20'), page('A    20     10'), ['10 → 20', '20 → 10']],
  ['a superscript made plain', page('5 m²'), page('5 m2'), ['m² → m2']],
  [
    'a word that pushes the others along',
    page('the fee is due in full', 'by the end'),
    page('the fee is not due in', 'full by the end'),
    [' → not'],
  ],
  [
    'a longer date',
    page('Sent 1 May by post to you'),
    page('Sent 21 September by post to you'),
    ['1 May → 21 September'],
  ],
  ['an ideograph', page('付款未完成'), page('付款末完成'), ['付款未完成 → 付款末完成']],
  ['a Hebrew word, listed in visual order', page('םולש'), page('םלוע'), ['שלום → עולם']],
  ['a number in a Hebrew word', page('12.50-ב'), page('12.80-ב'), ['ב-12.50 → ב-12.80']],
  ['a Hebrew phrase', page('םלוע םולש'), page(), ['שלום עולם → ']],
])('%s is reported as such', (_, original, candidate, expected) => {
  expect(changes(original, candidate)).toEqual(expected);
});

test('a change is found among 20,000 equal words', () => {
  const rows = (last) =>
    page(...Array.from({ length: 200 }, (_, row) => `${'0 '.repeat(99)}${row === 199 ? last : 0}`));
  expect(changes(rows(0), rows(8))).toEqual(['0 → 8']);
});
