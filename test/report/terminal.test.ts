import { expect, test } from 'vitest';
import { summaryLine } from '../../src/report/summary.js';
import { closingLines, fileLines, pageLines, reportLines } from '../../src/report/terminal.js';
import { BOX, errorPage, failedPage, file, page, pair, region, unequalCounts, unopened, words } from './samples.js';

const PLAIN = { colour: false, quiet: false };
const QUIET = { colour: false, quiet: true };
const explain = (fields) =>
  pageLines(failedPage(1, { regions: [], text_changes: [], ...fields }), PLAIN)
    .slice(1)
    .map((line) => line.trim());

test("a page's line has the replaced tool's columns", () => {
  const scores = { ssim: 0.99942, ssim_blur: 0.99991, local_p01: 0.9862, local_min: 0.9781 };
  expect(pageLines(page(3, scores), PLAIN)).toEqual([
    '   3  PASS       SSIM=0.999420  blur=0.999910  p01=0.986200  min=0.978100  bad= 0.000%',
  ]);
  const shifted = page(1234, { ...scores, verdict: 'FAIL(size)', local_bad_fraction: 0.125, shift_y: -2 });
  expect(pageLines(shifted, PLAIN)).toEqual([
    '1234  FAIL(size) SSIM=0.999420  blur=0.999910  p01=0.986200  min=0.978100  bad=12.500%  shift=+0,-2',
  ]);
});

test('scores that do not exist keep their columns, and the reason follows', () => {
  expect(pageLines(errorPage(2), PLAIN)).toEqual([
    '   2  ERROR      SSIM=n/a       blur=n/a       p01=n/a       min=n/a       bad=    n/a',
    '      Poppler could not draw it',
  ]);
});

test('only failed lines are red, and only when asked', () => {
  const red = (result, colour) => pageLines(result, { colour, quiet: false })[0].startsWith('\x1b[31m');
  expect([red(failedPage(1), true), red(page(1), true), red(failedPage(1), false)]).toEqual([true, false, false]);
});

test('a region shares its line with its words, and other words get their own', () => {
  const text_changes = [words('1,238.50', '1,288.50'), words('', 'new', { box: { ...BOX, y: 300 } })];
  expect(explain({ regions: [region()], text_changes })).toEqual([
    'text changed at (100, 80), 48×12 pt: "1,238.50" → "1,288.50"',
    'text added at (100, 300), 48×12 pt: + "new"',
  ]);
});

test('a move says how far, and a colour says which', () => {
  const moved = region({ kind: 'moved', moved_by: { x: 0.01, y: -1 } });
  const recoloured = region({ kind: 'colour', colours: { original: '#000000', candidate: '#333333' } });
  expect(explain({ regions: [moved, recoloured] })).toEqual([
    'moved 1 pt up at (100, 80), 48×12 pt',
    'colour #000000 → #333333 at (100, 80), 48×12 pt',
  ]);
});

test('changed words are printed whole, and other long texts are cut around their difference', () => {
  const texts = ['甲', '乙'].map((odd) => '文'.repeat(300) + odd + '字'.repeat(300));
  const [changed, hidden] = explain({ text_changes: [words(...texts), words(...texts, { fails: false })] });
  expect(changed).toContain(`"${texts[0]}" → "${texts[1]}"`);
  expect(hidden).toMatch(/"…文+甲字+…" → "…文+乙字+…"$/);
});

test('an edit is told with the words around it', () => {
  const text_changes = [words('shall', 'will', { context: { before: 'The buyer', after: 'pay' } })];
  expect(explain({ text_changes })[0]).toMatch(/"shall" → "will" between "The buyer" and "pay"$/);
});

test('a long list loses its moves and keeps its changed words, unless it is verbose', () => {
  const text_changes = Array.from({ length: 300 }, (_, index) => words(`a${index}`, `b${index}`));
  const moves = Array.from({ length: 20 }, () => region({ kind: 'moved', cause: 'moved 1 pt up' }));
  const regions = [region({ kind: 'font', cause: 'font A → B' }), ...moves];
  const lines = explain({ text_changes, regions });
  expect(lines[299]).toContain('"a299" → "b299"');
  expect([lines[300], lines.at(-1)]).toEqual([expect.stringMatching(/^font A/), '… and 17 more']);
  expect(pageLines(failedPage(1, { text_changes, regions }), { ...PLAIN, verbose: true })).toHaveLength(322);
});

test.each([
  ['inserted', null, 3, 'inserted: page 3 of the candidate is new'],
  ['removed', 2, null, 'removed: page 2 of the original is gone'],
  ['moved', 2, 5, 'moved: page 2 of the original is page 5 of the candidate'],
  ['reflowed', 2, 2, 'reflowed: the same running text, broken into pages differently'],
  ['paired', 2, 3, 'compared with page 3 of the candidate'],
])('a %s page says so', (pairing, original_page, candidate_page, line) => {
  expect(explain({ pairing, original_page, candidate_page })).toEqual([line]);
});

test.each([
  [pair([page(1), page(2, { identical: false })]), 'Passed: 2 pages alike, 1 identical (rule: perceptual).'],
  [pair([page(1), failedPage(2)]), 'Failed: 1 of 2 pages differs (rule: perceptual).'],
  [pair([errorPage(1)]), 'Could not tell: 1 page could not be compared (rule: perceptual).'],
  [
    pair([page(1)], { problems: [{ level: null, message: '' }] }),
    'Could not tell: 1 problem with the whole document (rule: perceptual).',
  ],
  [unequalCounts(), 'Failed: 3 pages became 4 (rule: perceptual).'],
  [pair([page(1, { identical: false })], { checks: ['text'] }), 'Passed: 1 page alike (appearance was not checked).'],
])('the summary gives the outcome and the rule (%#)', (report, line) => {
  expect(closingLines(report, PLAIN).at(-1)).toBe(line);
});

test('a quiet run prints failures and skipped files, and nothing when all is well', () => {
  const report = pair([page(1), failedPage(2)]);
  expect(reportLines(report, QUIET)).toEqual([...pageLines(failedPage(2), PLAIN), summaryLine(report)]);
  expect(reportLines(pair([page(1)]), QUIET)).toEqual([]);
  expect(fileLines(file('a.pdf', pair([page(1)])), QUIET)).toEqual([]);
  expect(fileLines(unopened('b.pdf', 'SKIP', 'locked'), QUIET)).toEqual(['SKIP   b.pdf: locked']);
});

test("a suite's file lists its first failed pages, and all with changed words", () => {
  const moved = (number) =>
    failedPage(number, number < 30 ? { regions: [region({ kind: 'moved' })], text_changes: [] } : {});
  const pages = Array.from({ length: 30 }, (_, index) => (index % 2 ? moved : page)(index + 1));
  const lines = fileLines(file('long.pdf', pair(pages)), PLAIN);
  expect(lines[0]).toBe('FAIL   long.pdf: 15 of 30 pages differ');
  expect(lines.filter((line) => line.includes('SSIM='))).toHaveLength(11);
  expect(lines.at(-1)).toBe('    … and 4 more that did not pass');
});
