import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pathWith, readJson, SAMPLES } from '../support/documents.js';
import { older } from '../support/released.js';
import { runCli, scratch } from '../support/run.js';
import { runShell } from '../support/shell.js';

test('unequal page counts exit 1 without drawing, and leave no JSON but the other reports', async () => {
  const cwd = scratch({ ...SAMPLES, 'r.json': older('pair.json') });
  const env = {
    PATH: pathWith({ pdftoppm: `[ "$1" = -v ] && echo 'pdftoppm version 22.12.0' >&2 || touch '${cwd}/drawn'` }),
  };
  const { exitCode } = await runCli(['a.pdf', 'short.pdf', '--json', 'r.json', '--junit', 'r.xml'], { cwd, env });
  expect(exitCode).toBe(1);
  expect(readdirSync(cwd)).toEqual(['a.pdf', 'b.pdf', 'r.xml', 'short.pdf']);
});

test('a shard records unequal page counts in its JSON', async () => {
  const cwd = scratch(SAMPLES);
  await runCli(['a.pdf', 'short.pdf', '--json', 'r.json', '--shard', '1/2'], { cwd });
  expect(readJson(cwd, 'r.json')).toMatchObject({ passed: false, level: 'pages' });
});

test.each([
  'a.pdf none.pdf --json r.json',
  'a.pdf b.pdf --dpi 0 --json r.json',
  'a.pdf b.pdf --unknown --json r.json',
  'a.pdf --config c.json',
])('"%s" leaves no older report', async (line) => {
  const cwd = scratch({ ...SAMPLES, 'r.json': older('pair.json'), 'c.json': '{ "json": "r.json" }' });
  expect((await runCli(line.split(' '), { cwd })).exitCode).toBe(2);
  expect(existsSync(join(cwd, 'r.json'))).toBe(false);
});

test.each([
  'a.pdf b.pdf --json link',
  'a.pdf b.pdf --diff-pdf ./a.pdf --dpi 0',
  '- b.pdf --html a.pdf < a.pdf',
  '--json a.pdf b.pdf',
  '--diff-pdf a.pdf b.pdf',
  'a.pdf b.pdf --config c.json --json c.json',
  '. . --manifest c.json --json c.json',
  '. . --diff-pdf a.pdf',
  'baseline check none --baseline . --json c.json --dpi 0',
])('"%s" is refused and harms no input', async (line) => {
  const cwd = scratch({ ...SAMPLES, 'c.json': '{}' });
  symlinkSync('a.pdf', join(cwd, 'link'));
  expect((await runShell(`pdf-perceptual-compare ${line}`, { cwd })).exitCode).toBe(2);
  expect(readFileSync(join(cwd, 'a.pdf'))).toEqual(SAMPLES['a.pdf']);
  expect(readJson(cwd, 'c.json')).toEqual({});
});

test('an unwritable path fails before any page is compared', async () => {
  expect(await runCli(['a.pdf', 'b.pdf', '--json', 'a.pdf/r.json'], { cwd: scratch(SAMPLES) })).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: 'error: Cannot write "a.pdf/r.json": not a directory; choose another path.',
  });
});

test('a report on /dev/stdout follows what the redirection already holds', async () => {
  const cwd = scratch({ ...SAMPLES, log: 'before\n' });
  await runShell('pdf-perceptual-compare a.pdf a.pdf --quiet --json /dev/stdout >> log', { cwd });
  const [first, ...rest] = readFileSync(join(cwd, 'log'), 'utf8').split('\n');
  expect(first).toBe('before');
  expect(JSON.parse(rest.join('\n')).passed).toBe(true);
});
