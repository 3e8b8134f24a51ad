import { comparePdfs } from 'pdf-perceptual-compare';
import { expect, test } from 'vitest';
import { card, judge } from '../support/judge.js';
import { makePdf, stream, text } from '../support/pdf.js';

const page = (top, middle, bottom) => text(top, 20, 130) + text(middle, 20, 80) + text(bottom, 20, 20);
const only = ['10,10,100,30', '10,120,100,30'];

test.each([
  [page('Top 1', 'Other words, across the whole width', 'End 1'), 'PASS'],
  [`${page('Top 1', 'Middle', 'End 1')} 115 -20 60 300 re f`, 'PASS'],
  [page('Top 7', 'Middle', 'End 1'), 'FAIL'],
  [page('Top 1', 'Middle', 'End 7'), 'FAIL'],
  [`${page('Top 1', 'Middle', 'End 1')} 105 -20 60 300 re f`, 'FAIL'],
])('only what lies in the boxes counts (%#)', async (candidate, verdict) => {
  expect((await judge(page('Top 1', 'Middle', 'End 1'), candidate, { only })).verdict).toBe(verdict);
});

test.each([
  ['120 0 230 160', 'PASS'],
  ['20 125 90 145', 'FAIL'],
])('what only prints counts within the boxes alone: %s', async (rect, verdict) => {
  const entries = `/Annots [<< /Subtype /Stamp /F 36 /Rect [${rect}] /AP << /N 3 0 R >> >>]`;
  const stamped = card('', { entries }, { objects: [stream('0 0 9 9 re f', '/Subtype /Form /BBox [0 0 9 9]')] });
  expect((await judge('', stamped, { only })).verdict).toBe(verdict);
});

test.each([
  { only: ['2:0,0,50,50'] },
  { only: ['300,0,50,50'] },
  { only: ['0,0,50,50'], ignore: ['0,0,30,50', '30,0,30,50'] },
])('%j leaves nothing to compare, even in equal files', async (options) => {
  await expect(comparePdfs(card(''), card(''), options)).rejects.toMatchObject({ code: 'nothing-to-compare' });
});

test('pages without a box are left out, and may come and go', async () => {
  const [a, b] = [
    ['One', 'Two'],
    ['One', 'Too', 'Three'],
  ].map((pages) => makePdf(pages.map((line) => text(line))));
  const checks = ['pages', 'text', 'pixels', 'structure'];
  const report = await comparePdfs(a, b, { only: ['1:0,0,300,300', '9:0,0,9,9'], checks });
  expect(report).toMatchObject({
    passed: true,
    results: [{ page: 1 }],
    notes: [expect.stringContaining('"9:0,0,9,9"')],
  });
  const { results } = await comparePdfs(a, b, { only: ['last:0,0,300,300'], pages: 'last' });
  expect(results).toMatchObject([{ text_changes: [{ original: 'Two', candidate: 'Three' }] }]);
});
