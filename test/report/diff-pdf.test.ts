import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { renderDiffPdf } from '../../src/report/diff-pdf/diff-pdf.js';
import { scratch } from '../support/run.js';
import { draw, pageImages } from './pictures.js';
import { errorPage, failedPage, LETTER, page, pair, region, unequalCounts, words } from './samples.js';

const GREEN_SQUARE = '0 1 0 rg 300 392 100 100 re f';

async function write(report) {
  const path = join(scratch(), 'diff.pdf');
  writeFileSync(path, await renderDiffPdf(report));
  const run = (tool, ...args) => execFileSync(tool, args, { maxBuffer: 2 ** 26 });
  run('qpdf', '--check', path);
  return {
    sizes: String(run('pdfinfo', '-l', '-1', path)).match(/[\d.]+ x [\d.]+/g),
    text: String(run('pdftotext', path, '-')),
    objects: String(run('qpdf', '--json', path)),
    colourAt(x, y) {
      const crop = ['-x', x, '-y', y, '-W', 1, '-H', 1].map(String);
      return [...run('pdftoppm', '-r', '72', '-l', '1', ...crop, path).subarray(-3)];
    },
  };
}

const pictured = (number, fields) => failedPage(number, { images: pageImages(scratch(), '', GREEN_SQUARE), ...fields });

test('only changed pages are included, each at its size as displayed', async () => {
  const turned = { content: '', size: [200, 400], entries: '/Rotate 90' };
  const removed = failedPage(3, {
    pairing: 'removed',
    size: { original: { width: 400, height: 200 }, candidate: null },
    images: pageImages(scratch(), turned, null),
  });
  const pdf = await write(pair([page(1), pictured(2), removed]));
  expect(pdf.sizes).toEqual(['612 x 792', '400 x 200']);
  expect(pdf.text).toMatch(/Page 2: FAIL.*Page 3: FAIL – removed/s);
});

test('the candidate is shown, with a mark where its change lies before alignment', async () => {
  const box = { x: 120, y: 100, width: 10, height: 10 };
  const pdf = await write(
    pair([pictured(1, { regions: [region({ box })], text_changes: [words('a', 'b', { box })], shift_x: 20 })]),
  );
  expect(pdf.colourAt(350, 350)).toEqual([0, 255, 0]);
  const [red, green] = pdf.colourAt(105, 105);
  expect(red - green).toBeGreaterThan(10);
  expect(pdf.colourAt(125, 105)).toEqual([255, 255, 255]);
});

test('changed words in any script are in the comments', async () => {
  const pdf = await write(pair([pictured(1, { text_changes: [words('合計 (1)', 'שלום\\')] })]));
  expect(pdf.objects).toContain(JSON.stringify('"合計 (1)" → "שלום\\"').slice(1, -1));
});

test("a PNG's data goes in as it is", async () => {
  const result = pictured(1);
  const png = readFileSync(result.images.candidate);
  const data = png.subarray(png.indexOf('IDAT') + 4).subarray(0, 1000);
  expect(Buffer.from(await renderDiffPdf(pair([result]))).includes(data)).toBe(true);
});

test.each([1, 4])('a PNG with %i channels is drawn too', async (channels) => {
  const path = draw(scratch(), '');
  const data = new Uint8Array(LETTER.width * LETTER.height * channels).map((_, at) => (at % channels === 3 ? 255 : 90));
  writeFileSync(path, encode({ ...LETTER, channels, data }));
  const images = { dpi: 72, original: null, candidate: path, ssim_map: null };
  expect((await write(pair([failedPage(1, { images })]))).colourAt(300, 300)).toEqual([90, 90, 90]);
});

test.each([
  [pair([page(1), page(2)]), 'Passed: 2 pages alike'],
  [unequalCounts(), 'Failed: 3 pages became 4'],
  [pair(Array.from({ length: 300 }, (_, index) => errorPage(index + 1))), 'Could not tell'],
])('with no page to show, one page says why (%#)', async (report, summary) => {
  const pdf = await write(report);
  expect(pdf.sizes).toHaveLength(1);
  expect(pdf.text).toContain(summary);
});

test('a page that could not be drawn is named after the pictures', async () => {
  const pdf = await write(pair([pictured(1), errorPage(2, 'no font for 文')]));
  expect(pdf.text.split('\f')[1]).toContain('no font for <U+6587>');
});

test('the same report gives the same bytes', async () => {
  const report = pair([pictured(1)]);
  const [first, second] = [await renderDiffPdf(report), await renderDiffPdf(report)];
  expect(Buffer.compare(first, second)).toBe(0);
  expect((await write(report)).objects).not.toContain('Date');
});
