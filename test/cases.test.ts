// A case is a folder with a.pdf, b.pdf and case.txt, whose lines give the reason (why), options (args), the allowed
// statuses (exit), and patterns that the output must match (says) or must not (never).
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { CLI, ROOT } from './support/run.js';

const CASES = join(ROOT, 'fixtures/cases');

test.each(readdirSync(CASES))('%s', async (name) => {
  const cwd = join(CASES, name);
  const lines = readFileSync(join(cwd, 'case.txt'), 'utf8').split('\n');
  const all = (key) => lines.filter((line) => line.startsWith(`${key}: `)).map((line) => line.slice(key.length + 2));
  const command = ['-c', `"$@" ${all('args').join(' ')}`, '-', process.execPath, CLI, 'a.pdf', 'b.pdf'];
  const { exitCode, all: output } = await execa('sh', command, { cwd, all: true, reject: false });

  expect(all('exit')[0].split(' ').map(Number), output).toContain(exitCode);
  for (const pattern of all('says')) expect(output).toMatch(new RegExp(pattern, 'mu'));
  for (const pattern of all('never')) expect(output).not.toMatch(new RegExp(pattern, 'mu'));
});
