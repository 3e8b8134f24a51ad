import { readdirSync } from 'node:fs';
import { delimiter } from 'node:path';
import { comparePdfs } from 'pdf-perceptual-compare';
import { expect, test, vi } from 'vitest';
import { cards, pathWith } from '../support/documents.js';
import { slips, verdicts } from '../support/samples.js';

const numbered = (count) => Array.from({ length: count }, (_, index) => `Sheet ${index + 1}`);
const problemOf = async (...args) => (await comparePdfs(...args)).problems[0].message;

test('unequal page counts give the changed words, without drawing', async ({ onTestFinished }) => {
  const path = pathWith({ pdftoppm: '[ "$1" = -v ] && echo "pdftoppm version 22.12.0" >&2 || touch "$0.drew"' });
  vi.stubEnv('PATH', path);
  onTestFinished(() => vi.unstubAllEnvs());
  const report = await comparePdfs(cards(...numbered(40)), cards(...numbered(40).toSpliced(29, 0, 'New')));
  expect(report.problems[0].message).toContain('the original has 40 pages and the candidate 41');
  expect(report.document_text_changes).toMatchObject([{ original: '', candidate: 'New', candidate_page: 30 }]);
  expect(readdirSync(path.split(delimiter)[0])).toEqual(['pdftoppm']);
});

test('masked words are not among them', async () => {
  const report = await comparePdfs(cards('Run 1', 'Two'), cards('Run 2', 'Two', 'Three'), { ignoreText: ['\\d'] });
  expect(report.document_text_changes).toMatchObject([{ original: '', candidate: 'Three' }]);
});

test('nothing is said of the words of documents that have none', async () => {
  expect(await problemOf(slips(['']), slips(['', '']))).not.toContain('words');
});

test('--pages compares only the chosen pages, whatever the counts', async () => {
  const report = await comparePdfs(cards('A', 'B', 'C'), cards('A', 'X', 'C', 'D'), { pages: '3,1' });
  expect(report).toMatchObject({ passed: true, results: [{ page: 1 }, { page: 3 }] });
});

test('a chosen page that one side lacks fails', async () => {
  const report = await comparePdfs(cards('A', 'B', 'C'), cards('A', 'B'), { pages: '2-' });
  expect(verdicts(report)).toEqual(['PASS', 'FAIL']);
  expect(report.level).toBe('pages');
});

test.each([false, true])('a selection of no pages is an error (matchPages: %s)', async (matchPages) => {
  await expect(comparePdfs(cards('A'), cards('A'), { pages: '2-', matchPages })).rejects.toMatchObject({
    code: 'nothing-to-compare',
  });
});

test('shards divide the chosen pages, and agree on what the masks matched', async () => {
  const pdf = cards(...numbered(6));
  const shards = await Promise.all(
    ['1/2', '2/2'].map((shard) => comparePdfs(pdf, pdf, { pages: '2-5', shard, ignoreText: ['5', '6'] })),
  );
  expect(shards.map(({ results }) => results.map(({ page }) => page))).toEqual([
    [2, 3],
    [4, 5],
  ]);
  for (const { notes } of shards) expect(notes).toEqual([expect.stringContaining('"6" matched nothing')]);
});
