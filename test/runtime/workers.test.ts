import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { ROOT } from '../support/run.js';

test('every worker loads, since a comparison that loses one may only get slower', async () => {
  const workers = readdirSync(join(ROOT, 'dist/lib')).filter((name) => name.endsWith('-worker.js'));
  expect(workers).toContain('pdf-worker.js');
  for (const name of workers) expect((await execa('node', [join(ROOT, 'dist/lib', name)])).stderr).toBe('');
});
