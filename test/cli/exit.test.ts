import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readJson, SAMPLES } from '../support/documents.js';
import { hangingPoppler } from '../support/hanging-poppler.js';
import { older } from '../support/released.js';
import { runCli, scratch } from '../support/run.js';
import { runShell } from '../support/shell.js';

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s leaves no child, temporary file or report', async (signal) => {
  const [cwd, poppler] = [scratch({ ...SAMPLES, 'r.json': older('pair.json') }), hangingPoppler()];
  const run = runCli(['a.pdf', 'b.pdf', '--json', 'r.json'], { cwd, env: poppler.env });
  await poppler.started();
  run.kill(signal);
  expect(await run).toMatchObject({ signal, stderr: '' });
  expect(poppler.leftovers()).toEqual([]);
  expect(existsSync(join(cwd, 'r.json'))).toBe(false);
});

test.each(['-', 'pipe'])('a signal ends the wait for input on "%s"', async (name) => {
  const [cwd, TMPDIR] = [scratch(SAMPLES), scratch()];
  const run = runShell(`mkfifo pipe; exec pdf-perceptual-compare a.pdf ${name}`, { cwd, env: { TMPDIR } });
  await vi.waitFor(() => expect(readdirSync(TMPDIR)).toHaveLength(1), 30_000);
  run.kill('SIGINT');
  expect((await run).signal).toBe('SIGINT');
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test.each([
  ['a.pdf', 0],
  ['b.pdf', 1],
])('a closed pipe is quiet, and comparing with %s still exits %i', async (candidate, exitCode) => {
  const run = runCli(['a.pdf', candidate], { cwd: scratch(SAMPLES) });
  run.stdout.destroy();
  expect(await run).toMatchObject({ exitCode, stderr: '' });
});

test('a closed pipe does not cut a report short', async () => {
  const cwd = scratch(SAMPLES);
  const result = await runShell('pdf-perceptual-compare a.pdf b.pdf --json r.json | true', { cwd });
  expect(result).toMatchObject({ exitCode: 1, stderr: '' });
  expect(readJson(cwd, 'r.json').results).toHaveLength(3);
});

test.runIf(existsSync('/dev/full'))('a full disk behind stdout is an error', async () => {
  expect(await runShell('pdf-perceptual-compare a.pdf a.pdf > /dev/full', { cwd: scratch(SAMPLES) })).toMatchObject({
    exitCode: 2,
    stderr: 'error: Cannot write to stdout (ENOSPC); send it somewhere else.',
  });
});

test('a TMPDIR that does not exist means "could not tell", and does not hinder the help', async () => {
  const cwd = scratch(SAMPLES);
  const options = { cwd, env: { TMPDIR: `${cwd}/gone` } };
  expect(await runCli(['a.pdf', 'a.pdf'], options)).toMatchObject({
    exitCode: 2,
    stderr: `error: Cannot make a folder in "${cwd}/gone" (ENOENT); set TMPDIR to a writable folder.`,
  });
  expect((await runCli(['--help'], options)).exitCode).toBe(0);
});
