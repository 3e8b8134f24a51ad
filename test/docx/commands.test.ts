import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { comparePdfs } from 'pdf-perceptual-compare';
import { expect, test } from 'vitest';
import { tree, verdicts } from '../suite/support.js';
import { cards, readJson } from '../support/documents.js';
import { runCli, scratch } from '../support/run.js';
import { docx, docxParts, paragraph, zip } from './build.js';
import { standInOffice } from './office.js';

const OLD = docx(paragraph('Total 1238'));
const NEW = docx(paragraph('Total 1288'));
const REPACKED = zip(docxParts(paragraph('Total 1238')), 0);
const FILES = { 'a.docx': OLD, 'b.docx': NEW, 'same.docx': REPACKED, 'a.pdf': cards('Total 1238') };
const WORD = ['--include', '*.docx'];
const EDIT = /1238.*1288/s;

test('two Word files are compared by structure, with no other program', async () => {
  const options = { cwd: scratch({ ...FILES, 'old/a.docx': OLD, 'new/a.docx': NEW }), env: { PATH: scratch() } };
  expect(await runCli(['a.docx', 'same.docx'], options)).toMatchObject({
    exitCode: 0,
    stdout: 'Passed: structure alike (appearance was not checked).',
  });
  const reports = ['--json', 'r.json', '--html', 'r.html', '--junit', 'r.xml', '--markdown', 'r.md'];
  const { exitCode, stdout } = await runCli(['a.docx', 'b.docx', ...reports, '--diff-pdf', 'r.pdf'], options);
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(EDIT)]);
  expect(readJson(options.cwd, 'r.json')).toMatchObject({ level: 'structure', parameters: { checks: ['structure'] } });
  for (const name of ['r.html', 'r.xml', 'r.md']) expect(readFileSync(join(options.cwd, name), 'utf8')).toMatch(EDIT);
  expect(await runCli(['old', 'new', ...WORD], options)).toMatchObject({ exitCode: 1 });
  expect((await runCli(['snapshot', 'a.docx'], options)).stdout).toContain('Total 1238');
  expect((await runCli(['a.docx', 'b.docx', '--pages', '2'], options)).stdout).toContain('had no effect: --pages');
  expect(await runCli(['old', 'new', ...WORD, '--checks', 'text'], options)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('apt-get install libreoffice-writer'),
  });
});

test("a file's kind goes by its content", async () => {
  const cwd = scratch({ 'word.pdf': OLD, 'pdf.docx': FILES['a.pdf'], 'text.docx': 'Total', ...FILES });
  const env = { ...standInOffice().env };
  expect((await runCli(['word.pdf', '-'], { cwd, input: NEW })).stdout).toMatch(/1 structure change/);
  expect((await runCli(['pdf.docx', 'a.pdf'], { cwd, env })).stdout).toContain('1 page alike');
  expect((await runCli(['a.docx', 'text.docx'], { cwd, env })).stderr).toMatch(/Word.*"text.docx"|"text.docx".*Word/);
  expect(await comparePdfs(OLD, new Blob([NEW]))).toMatchObject({ passed: false, level: 'structure' });
});

test('a Word file is converted to meet a PDF, or when a check of pages is named', async () => {
  const options = { cwd: scratch(FILES), env: standInOffice().env };
  expect((await runCli(['a.docx', 'a.pdf'], options)).stdout).toMatch(/^Passed: 1 page alike.*perceptual/m);
  expect((await runCli(['a.pdf', 'b.docx'], options)).stdout).toMatch(/text changed at .*"1238" → "1288"/);
  await runCli(['a.docx', 'b.docx', '--checks', 'text,structure,layout', '--json', 'r.json'], options);
  expect(readJson(options.cwd, 'r.json')).toMatchObject({
    candidate: 'b.docx',
    results: [{ verdict: 'FAIL' }],
    structure_changes: [{ section: 'body' }, { section: 'layout' }],
  });
});

test('in a mixed folder, each file has the checks of its kind', async () => {
  const cwd = scratch({ 'old/a.docx': OLD, 'new/a.docx': NEW, 'old/b.pdf': cards('A'), 'new/b.pdf': cards('A') });
  const office = standInOffice();
  await runCli(['old', 'new', '--include', '*', '--json', 'r.json'], { cwd, env: office.env });
  expect(readJson(cwd, 'r.json').files).toMatchObject([
    { verdict: 'FAIL', report: { parameters: { checks: ['structure'] } } },
    { verdict: 'PASS', report: { parameters: { checks: ['pages', 'text', 'pixels'] } } },
  ]);
  expect(office.starts()).toBe(0);
});

test.each([
  ['pdf', 'a.docx'],
  ['structure', 'a.docx.txt'],
  ['png', 'a.docx.pages/0001.png'],
])('a baseline with --store %s keeps a Word file, and needs no --include to check it', async (store, kept) => {
  const options = { cwd: scratch({ 'out/a.docx': OLD }), env: standInOffice().env };
  const baseline = (command, ...flags) => runCli(['baseline', command, 'out', '--baseline', 'ok', ...flags], options);
  expect(await baseline('update', '--store', store, ...WORD)).toMatchObject({ exitCode: 0 });
  expect(tree(options.cwd, 'ok')).toEqual([kept, 'pdf-baseline.json']);
  writeFileSync(join(options.cwd, 'out/a.docx'), REPACKED);
  expect(await baseline('check')).toMatchObject({ exitCode: 0 });
  writeFileSync(join(options.cwd, 'out/a.docx'), NEW);
  expect(await baseline('check')).toMatchObject({ exitCode: 1 });
});

test('a baseline that is checked by pixels approves no file that cannot be converted', async () => {
  const cwd = scratch({ 'out/a.docx': OLD, 'out/b.docx': docx(paragraph('REFUSE')) });
  const flags = ['--baseline', 'ok', '--checks', 'pixels', '--json', 'r.json', ...WORD];
  await runCli(['baseline', 'update', 'out', ...flags], { cwd, env: standInOffice().env });
  expect(verdicts(readJson(cwd, 'r.json'))).toEqual({ 'a.docx': 'PASS added', 'b.docx': 'SKIP unsupported' });
});

test('a manifest verifies the Word files that it pins, without --include', async () => {
  const cwd = scratch({ 'all/a.docx': OLD, 'all/a.pdf': FILES['a.pdf'] });
  await runCli(['manifest', 'create', 'all', '--include', '*'], { cwd });
  expect(await runCli(['manifest', 'verify', 'all'], { cwd })).toMatchObject({ exitCode: 0 });
  writeFileSync(join(cwd, 'all/a.docx'), NEW);
  expect(await runCli(['manifest', 'verify', 'all'], { cwd })).toMatchObject({ exitCode: 1 });
});

test('git compares the Word files that differ', async () => {
  const cwd = scratch({ 'a.docx': OLD, 'b.docx': OLD });
  const git = (...args) => execaSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], { cwd });
  git('init');
  git('add', '.');
  git('commit', '-m', 'First');
  writeFileSync(join(cwd, 'a.docx'), NEW);
  writeFileSync(join(cwd, 'b.docx'), REPACKED);
  await runCli(['git', ...WORD, '--json', 'r.json'], { cwd });
  expect(verdicts(readJson(cwd, 'r.json'))).toEqual({ 'a.docx': 'FAIL', 'b.docx': 'PASS' });
});
