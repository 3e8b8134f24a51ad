import { comparePdfs } from 'pdf-perceptual-compare';
import { expect, test } from 'vitest';
import { seeded, text } from '../support/pdf.js';
import { slips, throughGhostscript, verdicts } from '../support/samples.js';

const invoice = (serial, total = '1238') => text(`Serial ${serial}`, 20, 80) + text(`Total ${total}`, 20, 40);
const SERIAL = '54,28,40,15';

test.each([
  {},
  { dpi: 50 },
  { dpi: 300 },
  { rule: 'exact' },
  { rule: 'ssim', localP01: 0.9999, ssimBlur: 1 },
  { checks: ['text'] },
  { checks: ['pixels'] },
  { strictText: true },
])('a box hides what is in it and nothing else with %o', async (options) => {
  const original = slips([invoice('1111'), invoice('1111')]);
  const candidate = slips([invoice('7890'), invoice('7890', '9876')]);
  const report = await comparePdfs(original, candidate, { ...options, ignore: [SERIAL] });
  expect(verdicts(report)).toEqual(['PASS', 'FAIL']);
  expect(report.results[0].masks).toEqual([
    { source: SERIAL, box: { x: 54, y: 28, width: 40, height: 15 }, text: null },
  ]);
  expect(report.results[0].text_changes).toEqual([]);
  expect(report.notes).toEqual([]);
});

test.each([
  ['/Rotate 90', '76,54,16,40'],
  ['/Rotate 180', '206,76,40,16'],
  ['/Rotate 270', '28,206,16,40'],
  ['/CropBox [10 10 290 110]', '44,18,40,15'],
])('a box is placed on the page as displayed with %s', async (entries, box) => {
  const original = slips([invoice('1111'), invoice('1111')], entries);
  const candidate = slips([invoice('7890'), invoice('7890', '1288')], entries);
  const report = await comparePdfs(original, candidate, { ignore: [box], strictText: true });
  expect(verdicts(report)).toEqual(['PASS', 'FAIL']);
});

test.each([['text'], ['pixels']])('the %s check sees the part of a word that a box leaves', async (check) => {
  const pdf = (...codes) => slips(codes.map((code) => text(code, 20, 80)));
  const report = await comparePdfs(pdf('INV-1111', 'INV-1111'), pdf('INV-7890', 'INV+7890'), {
    ignore: ['44,28,40,15'],
    checks: [check],
  });
  expect(verdicts(report)).toEqual(['PASS', 'FAIL']);
});

test('a mark one point outside a box fails', async () => {
  const report = await comparePdfs(slips([invoice('1111')]), slips([`${invoice('7890')} 95 82 1 1 re f`]), {
    ignore: [SERIAL],
  });
  expect(report.results[0].regions.map(({ kind }) => kind)).toEqual(['added']);
});

test('boxes may cut through words, rules and fills on a page with rendering noise', async () => {
  const random = seeded(6);
  const scene = `0.2 0.4 0.8 rg 10 10 280 40 re f 1 g ${text('White on blue, 1238', 20, 25)} 0 g
    ${text('Quick jugs of syrup', 20, 90)} ${text('hang by the kiln', 20, 70, 14, 'F5')} 10 60 m 290 62 l S `;
  const boxes = Array.from({ length: 12 }, (_, index) => {
    const lengths = [20 + random() * 80, 20 + random() * 60, 10 + random() * 30, 10 + random() * 30];
    return lengths.map((length) => Number(length.toFixed(2))).concat(index + 1);
  });
  const drifted = boxes.map(([x, y, width, height]) => {
    const secret = `1 0 0 rg ${x + 0.5} ${120 - y - height + 0.5} ${width - 1} ${height - 1} re f`;
    return `q 1 0 0 1 ${(0.4 * random() - 0.2).toFixed(2)} ${(0.4 * random() - 0.2).toFixed(2)} cm ${scene} Q ${secret}`;
  });
  const report = await comparePdfs(slips(boxes.map(() => scene)), throughGhostscript(slips(drifted)), {
    ignore: boxes.map((box) => `${box[4]}:${box.slice(0, 4)}`),
  });
  expect(verdicts(report)).toEqual(boxes.map(() => 'PASS'));
});

test('what a box hides has no say in the alignment', async () => {
  const bars = Array.from({ length: 20 }, (_, index) => `${150 + 6 * index} 10 3 100 re f `).join('');
  const candidate = slips([`${bars} 1 0 0 1 0.96 -0.96 cm ${invoice('1111')}`]);
  const report = await comparePdfs(slips([bars + invoice('1111')]), candidate, { ignore: ['140,0,160,120'], align: 3 });
  expect(report.results[0]).toMatchObject({ verdict: 'PASS', shift_x: -2, shift_y: -2 });
});

test('a box holds on its own pages only, and one that lies on no page is reported', async () => {
  const report = await comparePdfs(slips([invoice('1'), invoice('1')]), slips([invoice('2'), invoice('2')]), {
    ignore: [`2:${SERIAL}`, '3-:0,0,9,9', '400,0,9,9'],
  });
  expect(verdicts(report)).toEqual(['FAIL', 'PASS']);
  expect(report.notes).toEqual([
    '--ignore "3-:0,0,9,9" matched nothing: it lies on none of the pages compared.',
    '--ignore "400,0,9,9" matched nothing: it lies on none of the pages compared.',
  ]);
});

test.each([{ ignore: ['1,2,3'] }, { ignore: ['-1:0,0,9,9'] }, { ignoreText: ['('] }, { pages: '3-1' }])(
  '%o is refused before the files are opened',
  async (options) => {
    await expect(comparePdfs('missing.pdf', 'missing.pdf', options)).rejects.toMatchObject({ code: 'bad-option' });
  },
);
