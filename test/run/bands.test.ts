// Drawing only a band must change nothing that a report says.
import { comparePdfs } from 'pdf-perceptual-compare';
import { expect, test } from 'vitest';
import { BACKDROPS } from '../crossed/backdrops.js';
import { crossedCases } from '../crossed/cases.js';
import { crossedPage } from '../crossed/page.js';
import { toPdf } from '../pairs/rewrites.js';
import { makePdf, text } from '../support/pdf.js';
import { watchPoppler } from '../support/watch-poppler.js';

const SCORES = ['ssim', 'ssim_blur', 'local_p01', 'local_min', 'local_bad_fraction'];

async function expectSameAsWhole(original, candidate, options = {}) {
  const usual = await comparePdfs(original, candidate, options);
  const whole = await comparePdfs(original, candidate, { ...options, renderAll: true });
  const roughly = (result) => Object.fromEntries(SCORES.map((key) => [key, expect.closeTo(result[key], 6)]));
  expect(usual.results).toEqual(whole.results.map((result) => ({ ...result, ...roughly(result) })));
  return usual;
}

const report = (footer, size = [595.28, 841.92]) =>
  makePdf([1, 2, 3].map((page) => ({ size, content: text(`Page ${page}`, 50.3, 700.1) + footer })));
const dated = (day) => text(`Printed on ${day} March`, 50.3, 30.1, 8);

test('a new date on every page is drawn as one band by one process a side', async () => {
  const calls = watchPoppler('pdftoppm');
  await comparePdfs(report(dated(2), [612, 792]), report(dated(3), [612, 792]));
  const drawings = calls().filter((call) => call.includes('-r'));
  expect(drawings).toHaveLength(2);
  for (const call of drawings) expect(Number(call[call.indexOf('-H') + 1])).toBeLessThan(250);
});

const rounded = (x) => text('Page', x, 30.1, 8);

test('a word that a new date only rounds otherwise is drawn in its band', async () => {
  const calls = watchPoppler('pdftoppm');
  await comparePdfs(report(dated(2) + rounded(200.1), [612, 792]), report(dated(3) + rounded(200.2), [612, 792]));
  expect(
    calls()
      .filter((call) => call.includes('-r'))
      .map((call) => call.includes('-H')),
  ).toEqual([true, true]);
});

test('a masked date is not drawn at all', async () => {
  const calls = watchPoppler('pdftoppm');
  const { passed } = await comparePdfs(report(dated(2)), report(dated(3)), { ignoreText: ['\\d+ March'] });
  expect([passed, calls().filter((call) => call.includes('-r'))]).toEqual([true, []]);
});

test.each([
  ['a date', dated(2), dated(3), {}],
  ['a date beside a word that drifted', dated(2) + rounded(200.1), dated(3) + rounded(200.4), {}],
  ['a line that only drifted', text('Sum', 50.3, 400.2), text('Sum', 50.4, 400.45), {}],
  ['a masked date', dated(2), dated(30), { ignoreText: ['\\d+ March'] }],
  ['a date at 300 dpi with a wide blur', dated(2), dated(3), { dpi: 300, blur: 20 }],
  ['a date at 72 dpi', dated(2), dated(3), { dpi: 72 }],
  ['a sharp mitre', '6 w 100 M 100 100 m 103 200 l 106 100 l S', '6 w 1 j 100 100 m 103 200 l 106 100 l S', {}],
  ['a glyph far larger than its neighbours', text('Q', 100, 300, 200), text('O', 100, 300, 200), {}],
  ['a clip that cuts no mark', '20.3 20.3 9 9 re W n 20.3 20.3 9 9 re f', '20.3 20.3 9 9 re f', {}],
  [
    'a clip that cuts only the tail of a glyph',
    text('Q', 100, 300, 40),
    `0 299 600 500 re W n ${text('Q', 100, 300, 40)}`,
    {},
  ],
  ['a mark under a cover', '20 20 5 5 re f 1 g 20 20 9 9 re f', '1 g 20 20 9 9 re f', {}],
])('%s is judged and scored as on the whole page', async (_, before, after, options) => {
  await expectSameAsWhole(report(before), report(after), options);
});

test('text that lies exactly between two rows of pixels is scored as on the whole page', async () => {
  const pages = (digit) =>
    makePdf(
      [24, 36, 48, 60].map((y) => ({
        size: [200, 792],
        content: text(`Sum ${digit}`, 20, y) + text('Next', 50, y + 0.48),
      })),
    );
  await expectSameAsWhole(pages(3), pages(8));
});

const cases = crossedCases(2).filter(({ way, change }) => way === 'plain' && change !== 'same');
test.each(cases.slice(0, 4 * Object.keys(BACKDROPS).length).map((one) => [one.name, one]))('%s', async (_, one) => {
  const [original, candidate] = [one.before, one.after].map((values) =>
    toPdf({ ...crossedPage(one, values), size: [160, 600] }),
  );
  expect((await expectSameAsWhole(original, candidate)).passed).toBe(false);
});
