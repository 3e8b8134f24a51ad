import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { flagOf, OPTIONS } from '../../src/model/options.js';
import { SAMPLES } from '../support/documents.js';
import { runCli, scratch } from '../support/run.js';

test('the help has every flag, examples and the exit statuses', async () => {
  const { exitCode, stdout } = await runCli(['--help']);
  expect(exitCode).toBe(0);
  for (const name of Object.keys(OPTIONS)) expect(stdout).toContain(`  ${flagOf(name)} `);
  expect(stdout).toMatch(/^Usage: pdf-perceptual-compare ORIGINAL CANDIDATE.*Examples:.*0 {2}alike.*1 {2}different/s);
});

test("the version is the package's", async () => {
  expect(await runCli(['--version'])).toMatchObject({ exitCode: 0, stdout: manifest.version });
});

test.each([
  ['', 'Name two PDFs, the original and the candidate, not 0 files'],
  ['a.pdf b.pdf short.pdf', 'not 3 files'],
  ['- -', 'Only one of the PDFs can come from stdin'],
  ['--quiet doctor', 'Put the command "doctor" before the options'],
  ['a.pdf b.pdf --dip 72', 'There is no option --dip (did you mean --dpi?)'],
  ['-a.pdf b.pdf', 'put -- before a file name that starts with a dash'],
  ['a.pdf b.pdf --quiet=1', '--quiet takes no value'],
  ['a.pdf b.pdf --dpi', "Option '--dpi <N>' argument missing"],
  ['a.pdf b.pdf --json --quiet', '--json needs a value, but "--quiet" follows it.'],
  ['a.pdf b.pdf --jobs 0', '--jobs must be a whole number from 1 to 1024, not 0.'],
  ['a.pdf b.pdf --ssim=', '--ssim must be a number from 0 to 1, not "".'],
  ['a.pdf b.pdf --checks text,colour', '--checks must be a list of one or more of pages, text, pixels, structure'],
  ['a.pdf b.pdf --config none.json', 'The config file "none.json" does not exist'],
  ['a.pdf none.pdf', '"none.pdf"'],
])('"%s" exits 2 with one line', async (line, message) => {
  const { exitCode, stdout, stderr } = await runCli(line.split(' ').filter(Boolean), { cwd: scratch(SAMPLES) });
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
  expect(stderr).toMatch(/^error: .*\.$/);
  expect(stderr).toContain(message);
});

test('without Poppler, the error says what to install', async () => {
  const { exitCode, stderr } = await runCli(['a.pdf', 'b.pdf'], { cwd: scratch(SAMPLES), env: { PATH: scratch() } });
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/^error: .*poppler-utils.*$/);
});

test('an unexpected error exits 2 with one line', async () => {
  const fault = "process.stdout.write = () => { throw new Error('Odd\\nand more') }";
  const cwd = scratch({ ...SAMPLES, 'fault.cjs': fault });
  expect(await runCli(['a.pdf', 'a.pdf'], { cwd, env: { NODE_OPTIONS: '--require ./fault.cjs' } })).toMatchObject({
    exitCode: 2,
    stderr: 'error: The run failed unexpectedly (Odd); please report this as a bug.',
  });
});
