import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { pathWith, real } from './documents.js';
import { scratch } from './run.js';

/** For the present test, records each call of a tool. The result gives their arguments so far. */
export function watchPoppler(tool) {
  const log = join(scratch(), 'calls');
  writeFileSync(log, '');
  vi.stubEnv('PATH', pathWith({ [tool]: `echo "$*" >> '${log}'; ${real()}` }));
  onTestFinished(() => vi.unstubAllEnvs());
  return () =>
    readFileSync(log, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => line.split(' '));
}
