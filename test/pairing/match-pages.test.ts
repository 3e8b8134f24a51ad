import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { comparePdfs } from 'pdf-perceptual-compare';
import { expect, test } from 'vitest';
import { cards } from '../support/documents.js';
import { text } from '../support/pdf.js';
import { runCli, scratch } from '../support/run.js';
import { book, prose, throughGhostscript } from '../support/samples.js';

const SIGNS = { paired: '', inserted: '+', removed: '-', moved: '>', reflowed: '~' };
const LINES = 12;

/** Each letter is a page; a small letter is its capital's with one line changed, and _ is blank. */
function lettered(letters, furniture) {
  const linesOf = (letter) => {
    const lines = letter === '_' ? [] : prose(letter.toUpperCase().charCodeAt(0), LINES);
    return /[a-z]/.test(letter) ? lines.with(5, 'an edited line') : lines;
  };
  return book([...letters].map(linesOf), furniture);
}

/** Such as `1:1 +:2 2:3!`, where ! is a pair that was compared and failed. */
function outline({ results }) {
  return results
    .map(({ pairing, original_page, candidate_page, verdict }) => {
      const failed = pairing === 'paired' && verdict !== 'PASS' ? '!' : '';
      return `${SIGNS[pairing]}${original_page ?? ''}:${candidate_page ?? ''}${failed}`;
    })
    .join(' ');
}

const match = (original, candidate, options = {}) => comparePdfs(original, candidate, { matchPages: true, ...options });
const pageNumber = (page) => text(`${page}`, 150, 15, 9);
const scan = (pdf, dpi = 100) => throughGhostscript(pdf, '-sDEVICE=pdfimage8', `-r${dpi}`);

function flowed(lines) {
  const pages = Array.from({ length: Math.ceil(lines.length / LINES) }, (_, index) =>
    lines.slice(index * LINES, (index + 1) * LINES),
  );
  return book(pages, (page) => text('The running head', 30, 235, 9) + pageNumber(page));
}

test.each([
  ['ABCD', 'ABCD', '1:1 2:2 3:3 4:4'],
  ['ABCD', 'ABXCD', '1:1 2:2 +:3 3:4 4:5'],
  ['ABCD', 'XACD', '+:1 1:2 -2: 3:3 4:4'],
  ['ABCD', 'ACDB', '1:1 >2:4 3:2 4:3'],
  ['ABCD', 'ABXcD', '1:1 2:2 +:3 3:4! 4:5'],
  ['ABCD', 'BCDa', '>1:4 2:1 3:2 4:3'],
  ['ABCD', 'ABXD', '1:1 2:2 3:3! 4:4'],
  ['AAAB', 'AAAAB', '1:1 2:2 3:3 +:4 4:5'],
  ['A_B_C_', 'XA_B_CY', '+:1 1:2 2:3 3:4 4:5 5:6 6:7!'],
  ['ABABC', 'XABABc', '+:1 1:2 2:3 3:4 4:5 5:6!'],
  ['ABC', 'XABcC', '+:1 1:2 2:3 +:4 3:5'],
])('%s against %s is %s', async (original, candidate, expected) => {
  const report = await match(lettered(original), lettered(candidate));
  expect(outline(report)).toBe(expected);
  expect(report.passed).toBe(original === candidate);
  expect(report.document_text_changes).toEqual([]);
});

test('printed page numbers do not mislead the pairing, and fail unless they are masked', async () => {
  const files = [lettered('ABCD', pageNumber), lettered('ABXCD', pageNumber)];
  expect(outline(await match(...files))).toBe('1:1 2:2 +:3 3:4! 4:5!');
  for (const mask of [{ ignoreText: ['^\\d+$'] }, { ignore: ['140,235,30,15'] }])
    expect(outline(await match(...files, mask))).toBe('1:1 2:2 +:3 3:4 4:5');
});

test('pages that differ only in masked text are not taken for moved ones', async () => {
  const tickets = (...serials) => cards(...serials.map((serial) => `Ticket ${serial}`));
  expect(outline(await match(tickets(1, 20, 300), tickets(300, 1, 20), { ignoreText: ['\\d+'] }))).toBe('1:1 2:2 3:3');
});

test('pages added and removed far apart in a long document are the only findings', async () => {
  const sheets = Array.from({ length: 90 }, (_, index) => prose(index, 3));
  const report = await match(book(sheets), book(sheets.toSpliced(70, 2).toSpliced(20, 0, prose(99, 3))));
  expect(outline({ results: report.results.filter(({ verdict }) => verdict !== 'PASS') })).toBe('+:21 -71: -72:');
});

test('scans are paired by their look', async () => {
  const original = scan(lettered('ABCDE_F'));
  expect(outline(await match(original, scan(lettered('AXcDE_FB'))))).toBe('1:1 +:2 >2:8 3:3! 4:4 5:5 6:6 7:7');
  const rescanned = await match(original, scan(lettered('ABXCDE_'), 130), { rule: 'exact', dpi: 30 });
  expect(outline(rescanned).replaceAll('!', '')).toBe('1:1 2:2 +:3 3:4 4:5 5:6 6:7 -7:');
});

test('pages of outlined text are paired with those that have the words', async () => {
  const report = await match(lettered('ABC'), throughGhostscript(lettered('AXBC'), '-dNoOutputFonts'), {
    rule: 'exact',
    dpi: 30,
  });
  expect(outline(report).replaceAll('!', '')).toBe('1:1 +:2 2:3 3:4');
});

test('pages with the same words are told apart by their pictures', async () => {
  const slides = (...heights) =>
    book(
      heights.map(() => prose(1, 4)),
      (page) => `30 20 ${heights[page - 1]} 90 re f`,
    );
  expect(outline(await match(slides(40, 80, 120), slides(200, 40, 80, 125)))).toBe('+:1 1:2 2:3 3:4!');
});

test('letters from one template are paired by the words that differ, and are not taken for reflow', async () => {
  const letter = (name, sum = 10) =>
    prose(1, LINES).with(3, `Dear ${name} of ${name} Street`).with(9, `you owe ${sum}`);
  const original = book([letter('Ada'), letter('Bo'), letter('Cy')]);
  const candidate = book([letter('Ada', 11), letter('Xi'), letter('Bo', 12), letter('Cy', 13)]);
  expect(outline(await match(original, candidate))).toBe('1:1! +:2 2:3! 3:4!');
});

test('an added paragraph is the change, and the later pages are reflowed', async () => {
  const [lines, paragraph] = [prose(1, 46), prose(2, 7)];
  const edited = lines.with(26, `${lines[26]} indeed`).toSpliced(3, 0, ...paragraph);
  const report = await match(flowed(lines), flowed(edited));
  expect(outline(report)).toBe('1:1! ~2:2 3:3! ~4:4 ~:5');
  expect(report.summary.failed_pages).toBe(5);
  expect(report.document_text_changes).toMatchObject([
    { original: '', candidate: paragraph.join(' '), original_page: null, candidate_page: 1 },
    { original: '', candidate: 'indeed', candidate_page: 3 },
  ]);
  const listed = report.results.map(({ text_changes }) => text_changes.map(({ candidate }) => candidate));
  expect(listed).toEqual([[paragraph.join(' ')], [], ['indeed'], [], []]);
  expect(report.results[4].reason).toBe('the text now runs on to page 5, which is new');
});

test('a removed paragraph is listed on the page that had it', async () => {
  const lines = prose(1, 38);
  const report = await match(flowed(lines), flowed(lines.toSpliced(14, 3)), { checks: ['pages', 'text'] });
  expect(outline(report)).toBe('1:1 2:2! 3:3 ~4:');
  expect(report.document_text_changes).toMatchObject([
    { original: lines.slice(14, 17).join(' '), candidate: '', original_page: 2, candidate_page: null },
  ]);
});

test('a reflow through 300 pages is still one change', async () => {
  const lines = prose(1, 300 * LINES);
  const report = await match(flowed(lines), flowed(lines.toSpliced(5, 0, ...prose(2, 6))), { pages: '1-2' });
  expect(outline(report)).toBe('1:1! ~2:2');
  expect(report.document_text_changes).toHaveLength(1);
});

test("--pages and shards choose among the matched pairs, by the original's numbers", async () => {
  const files = [lettered('ABCD'), lettered('AXBCD')];
  expect(outline(await match(...files, { pages: '3-' }))).toBe('3:4 4:5');
  const shards = await Promise.all(['1/2', '2/2'].map((shard) => match(...files, { shard })));
  expect(shards.map(outline)).toEqual(['1:1 +:2 2:3', '3:4 4:5']);
});

test('the command names an inserted page, and keeps the images of the changed page with its number', async () => {
  const cwd = scratch({ 'a.pdf': cards('One', 'Total 1238'), 'b.pdf': cards('One', 'Appendix', 'Total 1288') });
  const { exitCode, stdout } = await runCli(['a.pdf', 'b.pdf', '--match-pages', '--save-failures', 'out'], { cwd });
  expect(exitCode).toBe(1);
  expect(stdout).toContain('inserted: page 2 of the candidate is new');
  expect(stdout).toContain('"1238" → "1288"');
  expect(readdirSync(join(cwd, 'out'))).toEqual(['page-0002']);
});

test('--max-pages does not hide a page that was added beyond it', async () => {
  const cwd = scratch({ 'a/x.pdf': lettered('AB'), 'b/x.pdf': lettered('ABC') });
  const { exitCode, stdout } = await runCli(['a', 'b', '--match-pages', '--max-pages', '1'], { cwd });
  expect(exitCode).toBe(1);
  expect(stdout).toContain('The page counts differ');
});
