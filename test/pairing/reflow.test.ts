import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { comparePdfs } from 'pdf-perceptual-compare';
import { expect, test } from 'vitest';
import { makePdf, text } from '../support/pdf.js';
import { runCli, scratch } from '../support/run.js';
import { prose } from '../support/samples.js';

const TEXT = { checks: ['text'] };
const LINES = prose(1, 28);

/** A line is its words, or a function from its height to its content. */
function flowed(lines, { perPage = 10, footer = (page) => `Account 1234 page ${page}` } = {}) {
  const draw = (line, row) => (typeof line === 'string' ? text(line, 30, 230 - 14 * row, 9) : line(230 - 14 * row));
  const pages = Array.from({ length: Math.ceil(lines.length / perPage) }, (_, index) => {
    const body = lines.slice(index * perPage, (index + 1) * perPage).map(draw);
    return { content: body.join('') + text(footer(index + 1), 30, 15, 9), size: [360, 260] };
  });
  return makePdf(pages);
}

const spell = (changes) => changes.map(({ original, candidate }) => `${original} → ${candidate}`);
const onPages = ({ results }) => spell(results.flatMap((page) => page.text_changes));

test.each([
  ['other page breaks', flowed(LINES), flowed(LINES, { perPage: 12 })],
  ['one more page', flowed(LINES), flowed(LINES, { perPage: 8 })],
  [
    'a word that a page break divides',
    flowed(LINES.toSpliced(9, 0, 'in the harbour', 'at night')),
    flowed(LINES.toSpliced(9, 0, 'in the har-', 'bour at night')),
  ],
  ['a line that breaks at a hyphen', flowed(['a well-known', 'fact']), flowed(['a well-', 'known fact'])],
])('%s passes the text check, and fails the default ones', async (_, original, candidate) => {
  expect(await comparePdfs(original, candidate, TEXT)).toMatchObject({ passed: true });
  const report = await comparePdfs(original, candidate);
  expect([report.passed, onPages(report), report.document_text_changes]).toEqual([false, [], []]);
  expect(report.results.flatMap(({ regions }) => regions).filter(({ values }) => values)).toEqual([]);
});

test.each([
  ['a hyphen within a line', ['they re-sign', 'today'], ['they resign', 'today'], ['re-sign → resign']],
  ['a hyphen after a whole word', ['pre-', 'and post'], ['pre', 'and post'], ['pre-and → pre and']],
  ['a sign after a grade', ['grade A-', 'Bob'], ['grade A', 'Bob'], ['A- → A']],
  ['a hyphen in a range', ['from 10-', '20 days'], ['from', '1020 days'], ['10- 20 → 1020']],
  ['the end of a broken word', ['the meas-', 'urement is'], ['the meas-', 'ure is'], ['meas-urement → meas-ure']],
])('%s is a change', async (_, original, candidate, expected) => {
  const report = await comparePdfs(flowed(original), flowed(candidate), TEXT);
  expect(report.passed).toBe(false);
  expect(onPages(report)).toEqual(expected);
});

test('cells that swapped places fail, though they are painted in the same order', async () => {
  const row = (first, second) => (y) => text('100', first, y) + text('250', second, y);
  expect(onPages(await comparePdfs(flowed([row(30, 90)]), flowed([row(90, 30)]), TEXT))).toEqual([
    '100 → 250',
    '250 → 100',
  ]);
});

test.each([
  ['within a page', 6],
  ['to another page', 24],
])('a paragraph that moved %s is a move, with its edit', async (_, to) => {
  const paragraph = (verb) => [`The buyer ${verb} pay for the goods`, 'before the last day of March.'];
  const original = flowed(LINES.toSpliced(1, 0, ...paragraph('shall')));
  const moved = await comparePdfs(original, flowed(LINES.toSpliced(to, 0, ...paragraph('shall'))), TEXT);
  expect(moved).toMatchObject({
    passed: false,
    document_text_changes: [],
    document_text_moves: [{ text: paragraph('shall').join(' ') }],
  });
  const edited = await comparePdfs(original, flowed(LINES.toSpliced(to, 0, ...paragraph('will'))), TEXT);
  expect(edited.document_text_changes).toMatchObject([{ original: 'shall', candidate: 'will', move: 1 }]);
});

test('amid a reflow, a running head and the style of a heading on another page are compared', async () => {
  const heading = (font) => (y) => text('Late payment', 30, y, 9, font);
  const report = await comparePdfs(
    flowed(LINES.toSpliced(9, 0, heading('F1'))),
    flowed(LINES.toSpliced(9, 0, heading('F4')).toSpliced(2, 0, 'One new line'), {
      footer: (page) => `Account 9999 page ${page}`,
    }),
  );
  expect(spell(report.document_text_changes)).toEqual([' → One new line', '1234 → 9999']);
  expect(report.results.map(({ regions }) => regions.map(({ cause }) => cause))).toEqual([
    ['added', 'text changed'],
    ['text changed', 'font Helvetica → Helvetica-Bold'],
    ['text changed'],
  ]);
});

test('a running head that one page lost is a change, though text flowed', async () => {
  const footer = (page) => (page === 2 ? '' : `Account 1234 page ${page}`);
  expect(onPages(await comparePdfs(flowed(LINES), flowed(LINES, { perPage: 12, footer }), TEXT))).toEqual([
    'Account 1234 page 2 → ',
  ]);
});

test('an edit that stays within its page is told there, with its neighbours and its place', async () => {
  const report = await comparePdfs(
    flowed(LINES.with(4, 'the fee is due')),
    flowed(LINES.with(4, 'the fee is not due')),
  );
  const [{ context, places, gap }] = report.results[0].text_changes;
  expect([context.before, context.after]).toEqual([
    expect.stringMatching(/the fee is$/),
    expect.stringMatching(/^due/),
  ]);
  expect([places, gap]).toMatchObject([
    { original: [], candidate: [{ page: 1 }] },
    { page: 1, box: { width: 0 } },
  ]);
  expect([report.document_text_changes, report.results[0].in_flow]).toEqual([[], undefined]);
});

test('the command starts with the changes across the document, and prints them for unequal page counts too', async () => {
  const edited = LINES.with(25, `${LINES[25]} indeed`).toSpliced(2, 0, 'One new line');
  const cwd = scratch({ 'a.pdf': flowed(LINES), 'b.pdf': flowed(edited), 'c.pdf': flowed(edited, { perPage: 8 }) });
  const equal = await runCli(['a.pdf', 'b.pdf'], { cwd });
  expect(equal.stdout).toMatch(/^Text changes across the document:\n.*"One new line".*\n.*"indeed".*\n +1 +FAIL/);
  const unequal = await runCli(['a.pdf', 'c.pdf', '--json', 'r.json'], { cwd });
  expect(unequal.stdout).toMatch(/page counts differ.*"One new line".*"indeed"/s);
  expect([unequal.exitCode, unequal.stdout.includes('SSIM'), existsSync(join(cwd, 'r.json'))]).toEqual([
    1,
    false,
    false,
  ]);
});
