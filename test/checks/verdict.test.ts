import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { comparePdfs } from 'pdf-perceptual-compare';
import { describe, expect, test } from 'vitest';
import { cards } from '../support/documents.js';
import { card, judge, shifted } from '../support/judge.js';
import { makePdf, stream, text } from '../support/pdf.js';
import { older } from '../support/released.js';
import { scratch } from '../support/run.js';

const lines = (count, from = 0) =>
  Array.from({ length: count }, (_, row) =>
    text(`Clause ${from + row} binds both of the parties`, 20, 140 - 11.3 * row, 9),
  ).join('');
const invoice = (total) => `${lines(8)}${text(`Total ${total}`, 20, 30, 6)} 0.5 w 20 24 m 200 24 l S\n`;
const [BEFORE, AFTER] = [invoice('1,238.50'), invoice('1,288.50')];
const NOISY = shifted(BEFORE, 0.11, 0.2);
const PIXELS = { checks: ['pixels'] };

describe('the perceptual rule', () => {
  test.each([20, 72, 150, 300, 700])('gives the same verdicts at %i dpi', async (dpi) => {
    expect((await judge(BEFORE, NOISY, { dpi, ...PIXELS })).verdict).toBe('PASS');
    expect((await judge(BEFORE, shifted(AFTER, 0.11, 0.2), { dpi, ...PIXELS })).verdict).toBe('FAIL');
  });

  test('finds one digit on an A1 page', async () => {
    const [original, candidate] = [BEFORE, shifted(AFTER, 0.11, 0.2)].map((content) =>
      card(content, { size: [1684, 2384] }),
    );
    expect((await judge(original, candidate, PIXELS)).regions).toHaveLength(1);
  });

  test('says that low scores are noise', async () => {
    const { verdict, ssim, notes } = await judge(BEFORE, NOISY);
    expect([verdict, ssim < 0.995]).toEqual(['PASS', true]);
    expect(notes.join()).toMatch(/noise/);
  });

  test.each([
    [0.3, undefined, 'PASS'],
    [0.7, undefined, 'FAIL'],
    [0.3, 0.05, 'FAIL'],
    [1.5, 2, 'PASS'],
    [2.5, 2, 'FAIL'],
  ])('a line that sinks %f pt, with a tolerance of %s, is a %s', async (drop, tolerance, verdict) => {
    const signed = (by) => BEFORE + text('Signed', 150, 35.6 - by, 9);
    expect((await judge(signed(0), signed(drop), { tolerance })).verdict).toBe(verdict);
  });

  test('takes sizes within a point as the same, also under a background that fills the page', async () => {
    const sheet = (width, height) =>
      card(`0.2 0.4 0.8 rg 0 0 ${width} ${height} re f 1 g ${BEFORE}`, { size: [width, height] });
    expect((await judge(sheet(240, 160), sheet(240.28, 159.89))).verdict).toBe('PASS');
    expect(await judge(sheet(240, 160), sheet(241.5, 160))).toMatchObject({
      verdict: 'FAIL(size)',
      level: 'pages',
      ssim: null,
    });
  });

  test('on an otherwise equal page, sees the bars of a drawn character change by a third of a point at each end', async () => {
    const character = (reach) =>
      `${BEFORE} 0.35 w ${150 - reach} 8 m ${154 + reach} 8 l 150 10 m 154 10 l 152 8 m 152 12 l S`;
    expect((await judge(character(0), character(0.33))).verdict).toBe('FAIL');
  });

  test('sees a line of tiny dots far apart, though one such dot is noise', async () => {
    const dots = (length) => `${BEFORE} 0.25 w [0.25 5] 0 d 20 10 m ${20 + length} 10 l S`;
    expect((await judge(BEFORE, dots(100))).verdict).toBe('FAIL');
    expect((await judge(dots(52.4), dots(52.6))).verdict).toBe('PASS');
  });

  test('sees a border that is the rim of a covered fill grow by a quarter of a point, but not drift', async () => {
    const boxed = (rim) => `${BEFORE} 0 0 0.5 rg 150 5 60 14 re f 1 g 150.75 ${5 + rim} 58.5 ${13.25 - rim} re f`;
    expect((await judge(boxed(0.75), boxed(1))).regions).toMatchObject([{ cause: 'line width 0.75 → 1 pt' }]);
    expect((await judge(boxed(0.75), shifted(boxed(0.8), 0.2, 0.25))).verdict).toBe('PASS');
  });

  test('sees a mark at the very edge of the page', async () => {
    expect((await judge(BEFORE, `${BEFORE} 239.2 60 0.8 30 re f`)).verdict).toBe('FAIL');
  });
});

describe('--align', () => {
  test.each([72, 150])('at %i dpi forgives a shift of the page, and nothing else', async (dpi) => {
    const options = { align: 4, dpi, ...PIXELS };
    const result = await judge(BEFORE, shifted(BEFORE, 1.2, -1.7), options);
    expect([result.verdict, Math.sign(result.shift_x), Math.sign(result.shift_y)]).toEqual(['PASS', -1, -1]);
    expect((await judge(BEFORE, shifted(AFTER, 1.2, -1.7), options)).regions).toHaveLength(1);
    expect((await judge(BEFORE, `${shifted(BEFORE, 1.92, 0)} 0.2 70 0.8 4 re f`, options)).verdict).toBe('FAIL');
  });
});

describe('rules', () => {
  const speck = `${BEFORE} 0.9 g 220 10 1 1 re f`;
  test.each([
    [{}, 'perceptual', 'PASS', 'FAIL'],
    [{ rule: 'ssim' }, 'ssim', 'FAIL', 'PASS'],
    [{ rule: 'exact' }, 'exact', 'FAIL', 'FAIL'],
    [{ ssimBlur: 0.5, maxBadFraction: 1 }, 'ssim', 'PASS', 'PASS'],
    [{ ssim: 0.996 }, 'perceptual+ssim', 'FAIL', 'FAIL'],
  ])('%j is %s: noise is a %s, a speck a %s', async (options, rule, onNoise, onSpeck) => {
    const report = await comparePdfs(card(BEFORE), card(NOISY), options);
    expect([report.parameters.rule, report.results[0].verdict, (await judge(BEFORE, speck, options)).verdict]).toEqual([
      rule,
      onNoise,
      onSpeck,
    ]);
  });

  test('ssim needs frames of one size', async () => {
    expect((await judge(card(BEFORE), card(BEFORE, { size: [240.4, 160] }), { rule: 'ssim' })).verdict).toBe(
      'FAIL(size)',
    );
  });

  test('equal pixels score 1, drawn or not', async () => {
    const [drawn, skipped] = await Promise.all([true, false].map((renderAll) => judge(BEFORE, BEFORE, { renderAll })));
    expect(drawn).toMatchObject({
      identical: true,
      ssim: 1,
      ssim_blur: 1,
      local_p01: 1,
      local_min: 1,
      local_bad_fraction: 0,
    });
    expect(skipped).toEqual(drawn);
  });
});

describe('regions', () => {
  const mark = (x, colour = '0 g') => `${colour} ${x} 5 m ${x + 8} 5 l ${x + 3} 15 l f 0 g `;
  test.each([
    ['added', '', mark(100), {}],
    ['removed', mark(100), '', {}],
    ['colour', mark(100), mark(100, '0.8 0 0 rg'), { colours: { original: '#000000', candidate: '#cc0000' } }],
    ['moved', mark(100), mark(101.92), { moved_by: { x: 1.92, y: 0 } }],
    ['moved', text('Signed', 150, 8), text('Signed', 153, 9.5), { moved_by: { x: 3, y: -1.5 } }],
    ['text changed', text('7', 150, 8), text('9', 150, 8), {}],
  ])('a change is called %s', async (kind, before, after, details) => {
    expect((await judge(BEFORE + before, BEFORE + after)).regions).toMatchObject([{ kind, ...details }]);
  });

  test('a gross change does not hide a small one, and each has its place', async () => {
    const { regions } = await judge(BEFORE, `${shifted(AFTER, 0.11, 0.2)} 200 130 20 10 re f`, PIXELS);
    expect(regions.map(({ box }) => [Math.round(box.x / 4) * 4, Math.round(box.y / 4) * 4])).toEqual([
      [44, 124],
      [200, 20],
    ]);
  });

  test('a reflowed page has a few regions, and only the new words as its change', async () => {
    const result = await judge(lines(10), text('A new first line', 20, 140, 9) + shifted(lines(10), 0, -11.3));
    expect(result.regions.length).toBeLessThanOrEqual(3);
    expect(result.text_changes).toMatchObject([{ original: '', candidate: 'A new first line', fails: true }]);
  });

  test('when most words move, a mark between them is in a region, and noise above them is in none', async () => {
    const page = (rule, by) =>
      `0.3 w 20 ${rule} m 200 ${rule} l S ${shifted(`${lines(10)} 0.3 w 20 91.3 m 120 91.3 l S `, by, -20)}`;
    const { regions } = await judge(page(150.1, 0), page(150.3, 1));
    expect(regions).toMatchObject([{ kind: 'moved', moved_by: { x: 1, y: 0 } }]);
    expect(regions[0].box.y).toBeGreaterThan(25);
  });

  test.each([
    [0.36, []],
    [0.6, [{ kind: 'moved', moved_by: { x: 0.6, y: 0 } }]],
  ])('words that are all %f pt off are judged by a look at one', async (by, expected) => {
    expect((await judge(lines(10), shifted(lines(10), by, 0))).regions).toMatchObject(expected);
  });

  test('a small change has its own region after a large one that only the second look finds', async () => {
    const page = (by, total) => shifted(lines(8), by, 0) + text(`Total ${total}`, 20, 20, 6);
    const { regions } = await judge(page(0, '1,238'), page(0.7, '1,288'), PIXELS);
    expect(regions).toHaveLength(2);
    expect(regions.map(({ kind }) => kind)).toEqual(['text changed', 'moved']);
    expect(regions[0].box.width).toBeLessThan(20);
  });

  test('--save-failures outlines them on the page', async () => {
    const folder = scratch();
    await judge(BEFORE, `${BEFORE} 200 130 20 10 re f`, { saveFailures: folder, dpi: 72 });
    const { data, width } = decode(readFileSync(join(folder, 'page-0001', 'regions.png')));
    const red = [...data.keys()]
      .filter((at) => at % 3 === 0 && data[at] - data[at + 1] > 100)
      .map((at) => (at / 3) % width);
    expect([Math.min(...red), Math.max(...red)].map((x) => Math.round(x / 5) * 5)).toEqual([195, 225]);
  });
});

test('--fail-fast goes to the changed words first, and stops there', async () => {
  const pages = (total, mark) =>
    makePdf(
      ['One', 'Two', total, 'Four'].map((line, index) => ({
        content: text(line, 20, 50) + (index === 0 ? mark : ''),
        size: [200, 100],
      })),
    );
  const report = await comparePdfs(pages('12', ''), pages('13', '5 5 9 9 re f'), { failFast: true });
  expect(report.results).toMatchObject([{ page: 3, level: 'text' }]);
});

test('work on worker threads gives the results of one job', async () => {
  const book = (dx) =>
    makePdf(Array.from({ length: 14 }, (_, page) => shifted(lines(12, page) + text(page % 5 ? 'a' : `${dx}`), dx, 0)));
  const [one, many] = await Promise.all([1, 4].map((jobs) => comparePdfs(book(0), book(0.1), { jobs, align: 6 })));
  expect(many.results).toEqual(one.results);
  expect(one.results.filter(({ verdict }) => verdict === 'FAIL').map(({ page }) => page)).toEqual([1, 6, 11]);
});

test('older images go, and other files stay', async () => {
  const folder = scratch({
    'page-0007/ssim-map.png': older('images/page-0002/ssim-map.png'),
    'page-0008/diff-amplified.png': older('images/page-0002/diff-amplified.png'),
    'page-0008/notes.txt': 'mine',
    'original-0009.png': older('images/original-0001.png'),
    'candidate-0009.png': older('images/candidate-0001.png'),
    'logo.png': 'mine',
  });
  await comparePdfs(cards('a'), cards('a'), { saveFailures: folder, keepRendered: folder });
  expect(readdirSync(folder, { recursive: true }).sort()).toEqual([
    'candidate-0001.png',
    'logo.png',
    'original-0001.png',
    'page-0008',
    'page-0008/notes.txt',
  ]);
});

describe('the ssim rule, on a page that differs throughout,', () => {
  test('names the cause of a failure', async () => {
    const { regions } = await judge(BEFORE, shifted(BEFORE, 3, 0), { rule: 'ssim' });
    expect(new Set(regions.map(({ cause }) => cause))).toEqual(new Set(['moved 3 pt right']));
  });

  test('passes by its scores, unless something changed that only prints', async () => {
    const noted = (content, width) =>
      makePdf(
        [
          {
            content,
            size: [240, 160],
            entries: '/Annots [<< /Subtype /Stamp /F 36 /Rect [0 0 99 99] /AP << /N 3 0 R >> >>]',
          },
        ],
        {
          objects: [stream(`9 9 ${width} 9 re f`, '/Subtype /Form /BBox [0 0 99 99]')],
        },
      );
    const verdictWith = async (width) =>
      (await judge(noted(BEFORE, 20), noted(shifted(BEFORE, 0.001, 0), width), { rule: 'ssim' })).verdict;
    expect([await verdictWith(20), await verdictWith(40)]).toEqual(['PASS', 'FAIL']);
  });
});
