import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareFolders } from 'pdf-perceptual-compare';
import { expect, test } from 'vitest';
import { readJson } from '../support/documents.js';
import { hangingPoppler } from '../support/hanging-poppler.js';
import { runCli, scratch } from '../support/run.js';
import { LETTER, NEW, OLD, regenerated, tree, verdicts } from './support.js';

function folders(original, candidate, others = {}) {
  const below = (folder, files) => Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]);
  const cwd = scratch({ ...Object.fromEntries([...below('a', original), ...below('b', candidate)]), ...others });
  return { cwd, compare: (options) => compareFolders(join(cwd, 'a'), join(cwd, 'b'), options) };
}

test('files are paired by path and printed in name order, and a bad one stops nothing', async () => {
  const { cwd } = folders(
    { 'bad.pdf': OLD, 'gone.pdf': OLD, 'q/changed.PDF': OLD, 'same.pdf': OLD, 'notes.txt': 'old' },
    { 'bad.pdf': 'junk', 'new.pdf': OLD, 'q/changed.PDF': NEW, 'same.pdf': regenerated(OLD), 'notes.txt': 'new' },
  );
  const reports = ['--json', 'r.json', '--html', 'r.html', '--junit', 'r.xml', '--markdown', 'r.md'];
  const { exitCode, stdout } = await runCli(['a', 'b', ...reports, '--diff-pdf', 'r.pdf'], { cwd });
  expect(exitCode).toBe(1);
  expect(stdout.match(/^[A-Z]+ +[^:]+/gm)).toEqual([
    'ERROR  bad.pdf',
    'FAIL   gone.pdf',
    'FAIL   new.pdf',
    'FAIL   q/changed.PDF',
    'PASS   same.pdf',
  ]);
  expect(stdout).toContain('"1238" → "1288"');
  expect(stdout).toMatch(/Failed: 5 files, 1 passed, 3 failed, 1 could not be compared; 1 added, 1 removed/);
  expect(readJson(cwd, 'r.json').summary).toMatchObject({ files: 5, failed_pages: 4, passed_pages: 3 });
  for (const name of ['r.html', 'r.xml', 'r.md']) expect(readFileSync(join(cwd, name), 'utf8')).toContain('1288');
  expect(execFileSync('pdftotext', ['r.pdf', '-'], { cwd }).toString()).toContain('1288');
});

test('a quiet run that passes prints nothing', async () => {
  const { cwd } = folders({ 'x.pdf': OLD }, { 'x.pdf': OLD });
  expect(await runCli(['a', 'b', '--quiet'], { cwd })).toMatchObject({ exitCode: 0, stdout: '', stderr: '' });
});

test('an unreadable file alone means "could not tell", and no PDFs at all is an error', async () => {
  expect(await folders({ 'x.pdf': OLD }, { 'x.pdf': '' }).compare()).toMatchObject({ passed: false, level: null });
  await expect(folders({ 'x.txt': '' }, { 'x.txt': '' }).compare()).rejects.toMatchObject({
    code: 'nothing-to-compare',
  });
});

test('maxPages leaves out later pages, but not the page counts', async () => {
  const { compare } = folders({ 'late.pdf': OLD, 'short.pdf': OLD }, { 'late.pdf': NEW, 'short.pdf': LETTER });
  const report = await compare({ maxPages: 1 });
  expect(report.files.map(({ level }) => level)).toEqual([null, 'pages']);
});

test('failFast stops after the first file that fails', async () => {
  const { compare } = folders(
    { '1.pdf': OLD, '2.pdf': OLD, '3.pdf': OLD },
    { '1.pdf': OLD, '2.pdf': NEW, '3.pdf': NEW },
  );
  const seen = [];
  const report = await compare({ failFast: true, onFile: ({ name }, total) => seen.push(`${name} of ${total}`) });
  expect(seen).toEqual(['1.pdf of 3', '2.pdf of 3']);
  expect(report.notes).toEqual(['Stopped at the first failure, with 1 file to go.']);
});

test("a config file's overrides apply by the path below the folder", async () => {
  const config = JSON.stringify({ overrides: [{ files: 'covers/*', pages: '1' }] });
  const { cwd, compare } = folders(
    { 'covers/x.pdf': OLD, 'x.pdf': OLD },
    { 'covers/x.pdf': NEW, 'x.pdf': NEW },
    { 'c.json': config },
  );
  expect(verdicts(await compare({ config: join(cwd, 'c.json') }))).toEqual({ 'covers/x.pdf': 'PASS', 'x.pdf': 'FAIL' });
});

test('links are followed, but not round a loop, and a broken one is reported', async () => {
  const { cwd, compare } = folders({ 'x.pdf': OLD, 'dead.pdf': OLD, 'sub/y.pdf': OLD }, {}, { 'store/y.pdf': NEW });
  mkdirSync(join(cwd, 'b'));
  symlinkSync('../a/x.pdf', join(cwd, 'b/x.pdf'));
  symlinkSync('nowhere', join(cwd, 'b/dead.pdf'));
  symlinkSync('../store', join(cwd, 'b/sub'));
  symlinkSync('..', join(cwd, 'a/sub/loop'));
  expect(verdicts(await compare())).toEqual({ 'dead.pdf': 'ERROR', 'sub/y.pdf': 'FAIL', 'x.pdf': 'PASS' });
});

test('odd names are compared, printed as text, and keep their images inside the folder', async () => {
  const names = ['-v.pdf', '..\\up.pdf', '[*] ü.pdf', 'red\x1b[31m\n.pdf'];
  const all = (pdf) => Object.fromEntries(names.map((name) => [name, pdf]));
  const { cwd } = folders(all(OLD), all(NEW));
  writeFileSync(Buffer.concat([Buffer.from(`${cwd}/a/`), Buffer.from('\xff.pdf', 'latin1')]), OLD);
  writeFileSync(Buffer.concat([Buffer.from(`${cwd}/b/`), Buffer.from('\xff.pdf', 'latin1')]), OLD);
  const { stdout } = await runCli(['a', 'b', '--save-failures', 'out'], { cwd });
  expect(stdout).toContain('FAIL   red\\u001b[31m\\u000a.pdf');
  expect(stdout).toContain('its name is not valid UTF-8');
  expect(tree(cwd, 'out').filter((path) => path.endsWith('ssim-map.png'))).toEqual(
    names.map((name) => `${name}/page-0002/ssim-map.png`),
  );
});

test('the images of files that pass again, or are gone, are cleared, and nothing else', async () => {
  const { cwd, compare } = folders(
    { 'q/gone.pdf': OLD, 'x.pdf': OLD },
    { 'q/gone.pdf': NEW, 'x.pdf': NEW },
    { 'out/x.pdf/mine.txt': '' },
  );
  await compare({ saveFailures: join(cwd, 'out') });
  expect(tree(cwd, 'out')).toContain('q/gone.pdf/page-0002/diff-amplified.png');
  for (const side of 'ab') rmSync(join(cwd, side, 'q'), { recursive: true });
  writeFileSync(join(cwd, 'b/x.pdf'), OLD);
  await compare({ saveFailures: join(cwd, 'out') });
  expect(tree(cwd, 'out')).toEqual(['x.pdf/mine.txt']);
  expect(existsSync(join(cwd, 'out/q'))).toBe(false);
});

test('no report is written over a PDF of either folder', async () => {
  const { cwd } = folders({ 'x.pdf': OLD }, { 'x.pdf': NEW });
  const { exitCode, stderr } = await runCli(['a', 'b', '--diff-pdf', 'a/x.pdf'], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('it is the input')]);
  expect(readFileSync(join(cwd, 'a/x.pdf'))).toEqual(OLD);
});

test('the flags for many files are refused for two files', async () => {
  const { cwd } = folders({ 'x.pdf': OLD }, { 'x.pdf': NEW });
  const { exitCode, stderr } = await runCli(['a/x.pdf', 'b/x.pdf', '--max-pages', '1'], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('--max-pages needs two folders')]);
});

test('an interrupted run leaves no process, temporary file or report', async () => {
  const { cwd } = folders({ 'x.pdf': OLD, 'y.pdf': OLD }, { 'x.pdf': NEW, 'y.pdf': NEW });
  const poppler = hangingPoppler();
  const run = runCli(['a', 'b', '--json', 'r.json'], { cwd, env: poppler.env });
  await poppler.started();
  run.kill('SIGINT');
  expect(await run).toMatchObject({ signal: 'SIGINT', stdout: '' });
  expect([...poppler.leftovers(), existsSync(join(cwd, 'r.json'))]).toEqual([false]);
});
