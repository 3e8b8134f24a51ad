import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { drop, taggedPdf } from '../checks/structure/fixture.js';
import { qpdf } from '../checks/structure/support.js';
import { CLI, ROOT, runCli, scratch } from '../support/run.js';

const NO_ALT = drop('figure', '/Alt (Crates of apples)');
const REDIRECTED = ['link', '/guide', '/shop'];

test('it prints the snapshot of a file or of stdin, and nothing else', async () => {
  const expected = {
    exitCode: 0,
    stdout: readFileSync(join(ROOT, 'fixtures/structure/tagged.txt'), 'utf8'),
    stderr: '',
  };
  const options = { cwd: scratch({ 'a.pdf': taggedPdf() }), stripFinalNewline: false };
  expect(await runCli(['snapshot', 'a.pdf'], options)).toMatchObject(expected);
  expect(await runCli(['snapshot', '-'], { ...options, input: taggedPdf() })).toMatchObject(expected);
});

test('its header says what was left out', async () => {
  const cwd = scratch({ 'a.pdf': qpdf(taggedPdf(), '--encrypt', 'key', 'key', '256', '--') });
  const flags = [
    '--ignore-sections',
    'fonts,metadata',
    '--ignore-text',
    '\\d+-\\d+-\\d+',
    '--ignore',
    '0,0,9,9',
    '--password',
    'key',
  ];
  const { stdout } = await runCli(['snapshot', 'a.pdf', ...flags], { cwd });
  expect(stdout.split('\n').slice(1, 4)).toEqual([
    'ignored-sections metadata,fonts',
    String.raw`ignored-text "\\d+-\\d+-\\d+"`,
    'ignored-box "0,0,9,9"',
  ]);
  expect(stdout).toContain('"Issued on ░ for members."');
  expect(stdout).not.toContain('[fonts]');
});

test.each([
  [['notes.pdf'], '"notes.pdf" is not a PDF'],
  [['a.pdf', '--ignore-text', '('], '--ignore-text must be a JavaScript regular expression'],
  [['a.pdf', '--ignore-sections', 'font'], '--ignore-sections must be a list of one or more of document,'],
])('snapshot %j exits 2 with the cause', async (args, cause) => {
  const result = await runCli(['snapshot', ...args], { cwd: scratch({ 'a.pdf': taggedPdf(), 'notes.pdf': 'text' }) });
  expect(result).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test('as a textconv, it lets git diff show the line that changed', async () => {
  const cwd = scratch({ 'a.pdf': taggedPdf(), '0.pdf': 'damaged', '.gitattributes': '*.pdf diff=pdf\n' });
  const env = { PATH: process.env.PATH, HOME: cwd, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args) => execa('git', args, { cwd, env, extendEnv: false });
  await git('init');
  await git('config', 'diff.pdf.textconv', `"${process.execPath}" "${CLI}" snapshot --textconv`);
  await git('add', '.');
  writeFileSync(join(cwd, 'a.pdf'), taggedPdf(NO_ALT));
  writeFileSync(join(cwd, '0.pdf'), qpdf(taggedPdf(), '--encrypt', 'key', 'key', '256', '--'));
  const { stdout } = await git('diff');
  expect(stdout).toMatch(/^-no snapshot: .*not a PDF.*^\+no snapshot: .*encrypted.*^\+sha256 /ms);
  expect(stdout.match(/^[-+] .*/gm)).toEqual(['-  <Figure> page=1 alt="Crates of apples"', '+  <Figure> page=1']);
});

async function check(candidate, ...flags) {
  const cwd = scratch({ 'a.pdf': taggedPdf(), 'b.pdf': candidate });
  const { exitCode, stdout } = await runCli(['a.pdf', 'b.pdf', '--json', 'r.json', ...flags], { cwd });
  return { exitCode, stdout, report: JSON.parse(readFileSync(join(cwd, 'r.json'), 'utf8')) };
}

test('the structure check fails what looks the same, and only when it is asked for', async () => {
  const candidate = taggedPdf(NO_ALT, REDIRECTED);
  expect(await check(candidate)).toMatchObject({ exitCode: 0, report: { structure_changes: [] } });
  const { exitCode, stdout, report } = await check(candidate, '--checks', 'pages,text,pixels,structure');
  expect([exitCode, report.level, report.summary.failed_pages]).toEqual([1, 'structure', 1]);
  expect(report.structure_changes.map(({ accessibility }) => accessibility)).toEqual(['alt text lost', null]);
  expect(stdout).toContain('alt text lost');
});

test('on its own it says that appearance was not checked', async () => {
  const { exitCode, stdout } = await check(taggedPdf(REDIRECTED), '--checks', 'structure', '--accessibility-only');
  expect(exitCode).toBe(0);
  expect(stdout).toContain('appearance was not checked');
});

test('a part that cannot be read means "could not tell"', async () => {
  const flags = ['--checks', 'structure', '--accessibility-only'];
  expect(await check(taggedPdf(['page2', '@jump', '@jump @gone']), ...flags)).toMatchObject({
    exitCode: 2,
    report: { level: null },
  });
});

test('the first shard checks the structure for all', async () => {
  const run = (shard) => check(taggedPdf(NO_ALT), '--checks', 'structure', '--shard', shard);
  expect([(await run('1/2')).exitCode, (await run('2/2')).exitCode]).toEqual([1, 0]);
});
