import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readJson, SAMPLES } from '../support/documents.js';
import { makePdf, text } from '../support/pdf.js';
import { runCli, scratch } from '../support/run.js';

const EQUAL = 'PASS       SSIM=1.000000  blur=1.000000  p01=1.000000  min=1.000000  bad= 0.000%';

const pageLines = (stdout) => stdout.split('\n').filter((line) => /^ {0,3}\d+ {2}[A-Z]/.test(line));

test('alike files exit 0, with a line for each page and a summary', async () => {
  const { exitCode, stdout, stderr } = await runCli(['a.pdf', 'a.pdf'], { cwd: scratch(SAMPLES) });
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
  expect(stdout.split('\n')).toEqual([`   1  ${EQUAL}`, `   2  ${EQUAL}`, `   3  ${EQUAL}`, expect.any(String)]);
});

test("a changed digit exits 1, and the page's line and the JSON have the fields that scripts read", async () => {
  const cwd = scratch(SAMPLES);
  const { exitCode, stdout } = await runCli(['./a.pdf', 'b.pdf', '--jobs=2', '--json', 'new/r.json'], { cwd });
  const report = readJson(cwd, 'new/r.json');
  expect(exitCode).toBe(1);
  expect(report).toMatchObject({
    original: './a.pdf',
    candidate: 'b.pdf',
    pages: 3,
    parameters: { dpi: 150, jobs: 2, tile: 128, blur: 0.5, align: 0, ssim: 0.995, ssim_blur: 0.999 },
    summary: { identical_pages: 2, passed_pages: 2, failed_pages: 1 },
  });
  expect(report.parameters).toMatchObject({ local_p01: 0.98, local_threshold: 0.98, max_bad_fraction: 0.005 });
  const page = report.results[1];
  expect(page).toMatchObject({ page: 2, identical: false, shift_x: 0, shift_y: 0, verdict: 'FAIL' });
  const [ssim, blur, p01, min] = [page.ssim, page.ssim_blur, page.local_p01, page.local_min].map((x) => x.toFixed(6));
  const bad = (100 * page.local_bad_fraction).toFixed(3).padStart(6);
  expect(pageLines(stdout)).toEqual([
    `   1  ${EQUAL}`,
    `   2  FAIL       SSIM=${ssim}  blur=${blur}  p01=${p01}  min=${min}  bad=${bad}%`,
    `   3  ${EQUAL}`,
  ]);
  expect(stdout).toMatch(/^ {6}.*1238.*1288/m);
});

test('the shift that --align applies to the candidate follows the scores', async () => {
  const at = (x, y) => makePdf([{ content: text('Shifted', x, y), size: [200, 100] }]);
  const cwd = scratch({ 'a.pdf': at(20, 50), 'b.pdf': at(22, 51) });
  const { exitCode, stdout } = await runCli(['a.pdf', 'b.pdf', '--dpi', '72', '--align', '3', '--rule', 'ssim'], {
    cwd,
  });
  expect(exitCode).toBe(0);
  expect(pageLines(stdout)).toEqual([`   1  ${EQUAL}  shift=-2,+1`]);
});

test('another page size is FAIL(size)', async () => {
  const sized = (...size) => makePdf([{ content: text('Page', 20, 50), size }]);
  const cwd = scratch({ 'a.pdf': sized(200, 100), 'b.pdf': sized(220, 100) });
  expect(await runCli(['a.pdf', 'b.pdf'], { cwd })).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/^ {3}1 {2}FAIL\(size\) /),
  });
});

test('a page that cannot be drawn exits 2, unless another is proven different', async () => {
  const pdf = (line, name) =>
    makePdf([text(line, 20, 50), `/${name} Do`].map((content) => ({ content, size: [200, 100] })));
  const cwd = scratch({ 'a.pdf': pdf('One', 'Lost'), 'b.pdf': pdf('One', 'Gone'), 'c.pdf': pdf('Two', 'Gone') });
  const stdout = expect.stringMatching(/^ {3}2 {2}ERROR /m);
  expect(await runCli(['a.pdf', 'b.pdf'], { cwd })).toMatchObject({ exitCode: 2, stdout });
  expect(await runCli(['a.pdf', 'c.pdf'], { cwd })).toMatchObject({ exitCode: 1, stdout });
});

test('--quiet prints failures only', async () => {
  const { stdout } = await runCli(['a.pdf', 'b.pdf', '--quiet'], { cwd: scratch(SAMPLES) });
  expect(pageLines(stdout)).toEqual([expect.stringMatching(/^ {3}2 {2}FAIL /)]);
});

test('the images have the names that scripts expect', async () => {
  const cwd = scratch(SAMPLES);
  await runCli(['a.pdf', 'b.pdf', '--save-failures', 'failed', '--keep-rendered', 'kept'], { cwd });
  const list = (folder) => readdirSync(join(cwd, folder));
  expect(list('failed')).toEqual(['page-0002']);
  expect(list('failed/page-0002')).toEqual(expect.arrayContaining(['diff-amplified.png', 'ssim-map.png']));
  expect(list('kept')).toEqual(
    ['candidate', 'original'].flatMap((side) => [1, 2, 3].map((n) => `${side}-000${n}.png`)),
  );
});

test('the report is the same for any --jobs and --frames', async () => {
  const pages = (y) =>
    Array.from({ length: 12 }, (_, n) => ({ content: text(`Page ${n}`, 20, y(n)), size: [100, 60] }));
  const cwd = scratch({ 'a.pdf': makePdf(pages(() => 30)), 'b.pdf': makePdf(pages((n) => 30 + [0, 0.1, 4][n % 3])) });
  const run = async (...flags) => {
    const { stdout } = await runCli(['a.pdf', 'b.pdf', '--json', 'r.json', ...flags], { cwd });
    const report = readJson(cwd, 'r.json');
    return { stdout, ...report, parameters: { ...report.parameters, jobs: 0 } };
  };
  const first = await run('--jobs', '1');
  expect(first.summary.failed_pages).toBe(4);
  expect(await run('--jobs', '5')).toEqual(first);
  expect(await run('--jobs', '2', '--frames', 'png')).toEqual(first);
});

test('a config file sets options, overrides them by name, and loses to flags', async () => {
  const config = { json: 'r.json', quiet: true, dpi: 100, tile: 32, overrides: [{ files: 'b.pdf', tile: 64 }] };
  const cwd = scratch({ ...SAMPLES, 'ci/compare.json': JSON.stringify(config) });
  const { stdout } = await runCli(['a.pdf', 'b.pdf', '--config', 'ci/compare.json', '--dpi=150', '--no-quiet'], {
    cwd,
  });
  expect(readJson(cwd, 'ci/r.json').parameters).toMatchObject({ dpi: 150, tile: 64 });
  expect(pageLines(stdout)).toHaveLength(3);
});
