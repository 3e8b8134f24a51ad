import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SAMPLES } from '../support/documents.js';
import { scratch } from '../support/run.js';
import { runShell } from '../support/shell.js';

const [RED, CLEAR] = ['\x1b[31m', '\r\x1b[K'];

// The flags of "script", which supplies the terminal, differ on other systems.
describe.runIf(process.platform === 'linux')('on a terminal', () => {
  const inTerminal = (line, cwd, env = {}) =>
    runShell(`script -qec 'pdf-perceptual-compare ${line}' /dev/null`, {
      cwd,
      env: { TERM: 'xterm', NO_COLOR: undefined, FORCE_COLOR: undefined, ...env },
    });

  test('failed lines are red, and the progress line is erased before every other', async () => {
    const { exitCode, stdout } = await inTerminal('a.pdf b.pdf', scratch(SAMPLES));
    expect(exitCode).toBe(1);
    expect(stdout).toContain(`${RED}   2  FAIL`);
    expect(stdout).toContain('Compared 2 of 3 pages');
    const shown = stdout.split('\r\n').map((line) => line.split(CLEAR).at(-1));
    expect(shown[0]).toMatch(/^ {3}1 {2}PASS/);
    expect(shown.join('\n')).not.toContain('Compared');
  });

  test('NO_COLOR turns colour off, and redirected stderr gets no progress', async () => {
    const cwd = scratch(SAMPLES);
    const { stdout } = await inTerminal('a.pdf b.pdf 2> log', cwd, { NO_COLOR: '1' });
    expect(stdout).toContain('   2  FAIL');
    expect(stdout).not.toContain('\x1b');
    expect(readFileSync(join(cwd, 'log'), 'utf8')).toBe('');
  });

  test('redirected stdout gets neither colour nor progress', async () => {
    const cwd = scratch(SAMPLES);
    expect((await inTerminal('a.pdf b.pdf > log', cwd)).stdout).toContain('Compared 1 of 3 pages');
    expect(readFileSync(join(cwd, 'log'), 'utf8')).not.toContain('\x1b');
  });

  test('"-" is refused instead of waiting for the keyboard', async () => {
    const { exitCode, stdout } = await inTerminal('a.pdf -', scratch(SAMPLES));
    expect(exitCode).toBe(2);
    expect(stdout).toContain('nothing is piped');
  });
});
