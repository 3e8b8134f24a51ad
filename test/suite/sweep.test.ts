import { sweep } from 'pdf-perceptual-compare';
import { expect, test } from 'vitest';
import { pathWith, readJson, real } from '../support/documents.js';
import { runCli, scratch } from '../support/run.js';
import { LETTER, LOSSY, locked, OLD, verdicts } from './support.js';

test('encrypted and malformed files are counted and listed, even when quiet, and do not fail', async () => {
  const cwd = scratch({ 'junk.pdf': 'junk', 'locked.pdf': locked(OLD), 'lossy.pdf': LOSSY, 'ok.pdf': OLD });
  const { exitCode, stdout } = await runCli(['sweep', '.', '--max-pages', '1'], { cwd });
  expect(exitCode).toBe(0);
  expect(stdout.split('\n')).toEqual([
    expect.stringMatching(/^SKIP {3}junk.pdf: .* is not a PDF/),
    expect.stringMatching(/^SKIP {3}locked.pdf: .* needs a password/),
    expect.stringMatching(/^SKIP {3}lossy.pdf: page 1 lost content: .*Im9/),
    'PASS   ok.pdf: 1 of 2 pages drawn',
    'Passed: 4 files, 1 passed, 3 skipped; 1 encrypted, 2 malformed.',
  ]);
  expect((await runCli(['sweep', '.', '--quiet'], { cwd })).stdout.match(/^SKIP/gm)).toHaveLength(3);
  expect(verdicts(await sweep(cwd, { password: 'secret' }))['locked.pdf']).toBe('PASS');
});

test('a crash or a hang of Poppler fails that file alone', async () => {
  const cwd = scratch({ 'crash.pdf': LETTER, 'hang.pdf': LETTER, 'ok.pdf': LETTER, 'opening.pdf': LETTER });
  const PATH = pathWith({
    pdftoppm: `case "$*" in *crash.pdf*) kill -SEGV $$;; *hang.pdf*) exec sleep 60;; esac; ${real('pdftoppm')}`,
    pdfinfo: `case "$*" in *opening.pdf*) kill -SEGV $$;; esac; ${real('pdfinfo')}`,
  });
  const { exitCode, stdout } = await runCli(['sweep', '.', '--timeout', '3', '--json', 'r.json'], {
    cwd,
    env: { PATH },
  });
  expect(exitCode).toBe(1);
  expect(stdout).toContain('hang.pdf: page 1 could not be drawn: Poppler took longer than 3 s');
  expect(verdicts(readJson(cwd, 'r.json'))).toEqual({
    'crash.pdf': 'FAIL crashed',
    'hang.pdf': 'FAIL crashed',
    'ok.pdf': 'PASS',
    'opening.pdf': 'FAIL crashed',
  });
});

test('a corpus that is missing, a file or empty is an error', async () => {
  const cwd = scratch({ 'empty/notes.txt': '', 'x.pdf': OLD });
  await expect(sweep(`${cwd}/none`)).rejects.toThrow(/none" does not exist/);
  await expect(sweep(`${cwd}/x.pdf`)).rejects.toThrow(/is a file; name the folder/);
  await expect(sweep(`${cwd}/empty`)).rejects.toThrow(/There is no PDF in/);
});
