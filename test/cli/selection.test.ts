import { createReadStream, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { execa } from 'execa';
import { checkBaseline, comparePdfs, updateBaseline } from 'pdf-perceptual-compare';
import { describe, expect, test } from 'vitest';
import { card, judge, shifted } from '../support/judge.js';
import { makePdf, text } from '../support/pdf.js';
import { runCli, scratch } from '../support/run.js';

const book = (...lines) => makePdf(lines.map((line) => ({ content: text(line, 20, 80), size: [240, 160] })));
const pairsOf = ({ results }) => results.map((each) => `${each.original_page}:${each.candidate_page} ${each.verdict}`);

test.each([
  [{ pages: [1, 2], candidatePages: '3,2' }, ['1:3 PASS', '2:2 PASS']],
  [{ pages: 'last' }, ['3:4 PASS']],
  [{ pages: 1, candidatePages: 'last' }, ['1:4 FAIL']],
  [{ pages: '2-last', candidatePages: '2-' }, ['2:2 PASS', '3:3 FAIL', 'null:4 FAIL']],
  [{ pages: '3,1', candidatePages: '4-5' }, ['1:null FAIL', '3:4 PASS']],
  [{ pages: 3, candidatePages: 1, ignore: ['last:0,0,240,160'] }, ['3:1 PASS']],
])('%j pairs pages as %j', async (options, pairs) => {
  const report = await comparePdfs(book('One', 'Two', 'End'), book('Cover', 'Two', 'One', 'End'), options);
  expect(pairsOf(report)).toEqual(pairs);
});

test.each([
  [{ pages: '1-2', candidatePages: 3 }, /lists 2 pages and candidatePages 1/],
  [{ candidatePages: 1, matchPages: true }, /leave one out/],
  [{ pages: [-1] }, /pages must be/],
  [{ ignore: ['-1:0,0,9,9'] }, /Write "last"/],
  [{ tolerance: '26mm' }, /from 0 to 72 points/],
  [{ json: '-', junit: '-' }, /both name "-"/],
])('%j is refused', async (options, message) => {
  await expect(comparePdfs(card(''), card(''), options)).rejects.toThrow(message);
});

describe('--box', () => {
  const plain = (total, entries = '') => card(text(total, 20, 80), { entries });
  const printed = (total, slug, entries = '') =>
    card(shifted(text(total, 20, 80), 30, 40) + text(slug, 40, 10), {
      size: [300, 260],
      entries: `/TrimBox [30 40 270 200] ${entries}`,
    });

  test.each(['', '/Rotate 90'])('findings count from the box, and nothing outside it counts %s', async (turn) => {
    const options = { box: 'trim', strictText: true };
    expect((await judge(plain('12', turn), printed('12', 'Job 7', turn), options)).verdict).toBe('PASS');
    const expected = await judge(plain('12', turn), plain('13', turn));
    const found = await judge(printed('12', 'Job 7', turn), printed('13', 'Job 8', turn), options);
    expect([found.text_changes, found.size]).toEqual([expected.text_changes, expected.size]);
    const ignore = found.text_changes;
    expect((await judge(plain('12', turn), printed('13', 'Job 7', turn), { box: 'trim', ignore })).verdict).toBe(
      'PASS',
    );
  });

  test('the media box shows what the crop box hides, also in encrypted object streams', async () => {
    const crop = '/CropBox [30 40 270 200]';
    const cwd = scratch({ 'a.pdf': printed('12', 'Job 7', crop), 'b.pdf': printed('12', 'Job 8', crop) });
    await execa('qpdf', ['--object-streams=generate', '--encrypt', 'u', 'o', '256', '--', 'b.pdf', 'c.pdf'], { cwd });
    const compare = (box) => comparePdfs(join(cwd, 'a.pdf'), join(cwd, 'c.pdf'), { box, password: 'u' });
    expect((await compare('art')).passed).toBe(true);
    expect((await compare('media')).results[0].text_changes).toMatchObject([{ original: '7', candidate: '8' }]);
  });

  test('a PNG baseline keeps its box', async () => {
    const [before, after] = ['Job 7', 'Job 8'].map((slug) => scratch({ 'a.pdf': printed('12', slug) }));
    const baseline = join(scratch(), 'approved');
    await updateBaseline(before, { baseline, store: 'png', box: 'trim' });
    expect((await checkBaseline(after, { baseline, box: 'trim' })).passed).toBe(true);
    expect(JSON.stringify(await checkBaseline(before, { baseline }))).toContain('give --box trim');
  });
});

test('a report on stdout sends the page lines to stderr', async () => {
  const cwd = scratch({ 'a.pdf': book('One'), 'b.pdf': book('Two'), 'c.json': '{ "json": "-", "tolerance": "1mm" }' });
  const { exitCode, stdout, stderr } = await runCli(['a.pdf', 'b.pdf', '--config', 'c.json'], { cwd });
  expect([exitCode, JSON.parse(stdout).parameters.tolerance]).toEqual([1, expect.closeTo(2.83)]);
  expect(stderr).toMatch(/^ {3}1 {2}FAIL/);
  expect(readdirSync(cwd)).toHaveLength(3);
});

test.each([
  [/ref-[a-z]/i, true],
  [/ref-[a-z]/, false],
  [/REF-\p{Lu}/gu, true],
])('the pattern %s keeps its flags', async (pattern, passed) => {
  expect((await comparePdfs(book('REF-A'), book('REF-B'), { ignoreText: [pattern] })).passed).toBe(passed);
});

test('a PDF may be an ArrayBuffer, a Blob or a stream', async () => {
  const path = join(scratch({ 'a.pdf': book('One') }), 'a.pdf');
  const bytes = new Uint8Array(readFileSync(path));
  for (const given of [bytes.buffer, new Blob([bytes]), new Blob([bytes]).stream(), createReadStream(path)])
    expect((await comparePdfs(path, given)).passed).toBe(true);
  await expect(comparePdfs(path, createReadStream(`${path}.gone`))).rejects.toThrow(/candidate is a stream.*ENOENT/);
  await expect(comparePdfs(path, createReadStream(path, 'utf8'))).rejects.toThrow(/not bytes/);
  const signal = AbortSignal.timeout(20);
  await expect(comparePdfs(new Readable({ read() {} }), new ReadableStream(), { signal })).rejects.toThrow(/timeout/);
});
