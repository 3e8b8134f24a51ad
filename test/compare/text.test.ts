import { comparePdfs } from 'pdf-perceptual-compare';
import { expect, test } from 'vitest';
import { text } from '../support/pdf.js';
import { card, judge } from './support.js';

const TOTAL = text('Total 1,238.50', 20, 100);
const OCR_LAYER = `3 Tr ${text('scanned words', 20, 50)}`;

test('a changed word fails at the level of text, with its place', async () => {
  const { level, text_changes: changes } = await judge(TOTAL, text('Total 1,288.50', 20, 100));
  expect(level).toBe('text');
  expect(changes).toMatchObject([{ original: '1,238.50', candidate: '1,288.50', fails: true }]);
  expect([changes[0].box.x, changes[0].box.y].map((points) => Math.round(points / 5) * 5)).toEqual([50, 50]);
});

test('boxes are from the top left of the page as displayed', async () => {
  const turned = (content) => card(content, { entries: '/Rotate 90 /CropBox [10 20 230 150]' });
  const { size, text_changes: changes, regions } = await judge(turned(text('7', 30, 40)), turned(text('9', 30, 40)));
  expect(size.original).toEqual({ width: 130, height: 220 });
  for (const { box } of [changes[0], regions[0]])
    expect([box.x, box.y].map((points) => Math.round(points / 10) * 10)).toEqual([20, 20]);
});

test.each([
  [{}, 'PASS'],
  [{ strictText: true }, 'FAIL'],
  [{ checks: ['pages', 'text'] }, 'FAIL'],
])('words that do not show, with %j, are a %s', async (options, verdict) => {
  expect(await judge(TOTAL, TOTAL + OCR_LAYER, options)).toMatchObject({
    verdict,
    text_changes: [{ candidate: 'scanned words', fails: verdict === 'FAIL' }],
  });
});

test('without pixels, documents that have no text cannot be compared', async () => {
  const drawing = card('5 5 50 50 re f');
  await expect(comparePdfs(drawing, drawing, { checks: ['text'] })).rejects.toMatchObject({
    code: 'nothing-to-compare',
  });
});
