import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { pathWith, readJson, real, SAMPLES } from '../support/documents.js';
import { runCli, scratch } from '../support/run.js';
import { runShell } from '../support/shell.js';

const CHANGED = { exitCode: 1, stdout: expect.stringMatching(/1238.*1288/), stderr: '' };

test('either side can come from stdin', async () => {
  const cwd = scratch(SAMPLES);
  expect(await runCli(['a.pdf', '-', '--json', 'r.json'], { cwd, input: SAMPLES['b.pdf'] })).toMatchObject(CHANGED);
  expect(readJson(cwd, 'r.json').candidate).toBe('-');
  expect(await runShell('pdf-perceptual-compare - b.pdf < a.pdf', { cwd })).toMatchObject(CHANGED);
});

test('both sides can come from process substitution', async () => {
  const line = 'pdf-perceptual-compare <(cat a.pdf) <(cat b.pdf)';
  expect(await runShell(line, { cwd: scratch(SAMPLES) })).toMatchObject(CHANGED);
});

test('names may start with a dash and hold spaces, quotes, control characters and any script', async () => {
  const [original, candidate] = ['-v', '--März "請求書" $(x)\x1b[31m\n.pdf'];
  const cwd = scratch({ [original]: SAMPLES['a.pdf'], [candidate]: SAMPLES['b.pdf'] });
  const result = await runCli(['--json', 'r.json', '--', original, candidate], { cwd });
  expect(result).toMatchObject(CHANGED);
  expect(result.stdout).not.toContain('\x1b');
  expect(readJson(cwd, 'r.json')).toMatchObject({ original, candidate });
});

async function lockedSamples(passwords) {
  const cwd = scratch(SAMPLES);
  for (const [name, password] of Object.entries(passwords)) {
    await execa('qpdf', ['--encrypt', password, `${password}-owner`, '256', '--', name, '--replace-input'], { cwd });
  }
  return cwd;
}

test('passwords come from flags or the environment, for both sides or each, and reach no report', async () => {
  const cwd = await lockedSamples({ 'a.pdf': 'hunter-a', 'b.pdf': 'hunter-b' });
  const reports = { '--json': 'r.json', '--html': 'r.html', '--junit': 'r.xml', '--markdown': 'r.md' };
  const flags = ['--password', 'hunter-a', '--candidate-password', 'hunter-b', ...Object.entries(reports).flat()];
  const result = await runCli(['a.pdf', 'b.pdf', ...flags], { cwd });
  expect(result).toMatchObject(CHANGED);
  const written = Object.values(reports).map((name) => readFileSync(join(cwd, name), 'utf8'));
  for (const output of [result.stdout, ...written]) expect(output).not.toContain('hunter');

  const env = { PDF_COMPARE_ORIGINAL_PASSWORD: 'hunter-a', PDF_COMPARE_PASSWORD: 'hunter-b' };
  expect(await runCli(['a.pdf', 'b.pdf'], { cwd, env })).toMatchObject(CHANGED);
});

test.each(['--password=hunter-x', '--pasword=hunter-x', '-phunter-x', '--dpi --password=hunter-x'])(
  'the error for "%s" does not show the password',
  async (flags) => {
    const cwd = await lockedSamples({ 'a.pdf': 'hunter-a' });
    const { exitCode, stdout, stderr } = await runCli(['a.pdf', 'b.pdf', ...flags.split(' ')], { cwd });
    expect(exitCode).toBe(2);
    expect(stdout + stderr).not.toContain('hunter');
  },
);

test.each([
  ['256', `hunter ${'long '.repeat(9)}é`],
  ['128 --use-aes=y', 'hunter-päss'],
])('a password opens a file of %s bits without reaching the arguments of Poppler', async (bits, password) => {
  const cwd = scratch(SAMPLES);
  await execa('qpdf', ['--encrypt', password, 'owner', ...bits.split(' '), '--', 'a.pdf', '--replace-input'], { cwd });
  const spies = ['pdfinfo', 'pdftoppm', 'pdftotext'].map((tool) => [tool, `echo "$*" >> '${cwd}/log'; ${real(tool)}`]);
  const env = { PATH: pathWith(Object.fromEntries(spies)), PDF_COMPARE_PASSWORD: password };
  expect(await runCli(['a.pdf', 'b.pdf'], { cwd, env })).toMatchObject(CHANGED);
  expect(readFileSync(join(cwd, 'log'), 'utf8')).toMatch(/^(?!.*hunter).*decrypted/s);
});
