import { comparePdfs } from 'pdf-perceptual-compare';
import { expect, test, vi } from 'vitest';
import { pathWith, real } from '../support/documents.js';
import { card, judge } from '../support/judge.js';
import { seeded, stream, text } from '../support/pdf.js';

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

test.each([5, 7, 10])('another Unicode map over %i pt glyphs that drifted is only a note', async (size) => {
  const map = stream('1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <21> <7a> <0022> endbfrange');
  const font = (entries) => `/G << /Type /Font /Subtype /Type1 /BaseFont /Times-Roman ${entries} >>`;
  const page = (entries, random) => {
    const word = (_, index) =>
      text(
        '1illit.4',
        10 + 45 * (index % 5) + 0.3 * random(),
        10 + 14.1 * Math.floor(index / 5) + 0.3 * random(),
        size,
        'G',
      );
    return card(Array.from({ length: 50 }, word).join(''), { fonts: font(entries) }, { objects: [map] });
  };
  const result = await judge(
    page('', () => 0),
    page('/ToUnicode 3 0 R', seeded(size)),
  );
  expect(result).toMatchObject({ verdict: 'PASS', identical: false });
  expect(result.text_changes[0]).toMatchObject({ candidate: expect.stringContaining('2jmmju/5'), fails: false });
});

test('a changed digit in ordinary type needs no second look', async ({ onTestFinished }) => {
  vi.stubEnv('PATH', pathWith({ pdftoppm: `case "$*" in "-r 600"*) exit 1;; esac; ${real()}` }));
  onTestFinished(() => vi.unstubAllEnvs());
  const result = await judge(text('Total 1,238.50', 20, 100, 9), text('Total 1,288.50', 20, 100, 9));
  expect(result).toMatchObject({ level: 'text', regions: [{ kind: 'text changed' }], notes: [] });
});
