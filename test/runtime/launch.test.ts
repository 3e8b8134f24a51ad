import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { ROOT, runCli, scratch } from '../support/run.js';

const SPY = `const vm = require('node:vm');
vm.Script = class extends vm.Script {
  runInThisContext() {
    console.error('rejected:', this.cachedDataRejected);
    return super.runInThisContext();
  }
};`;

test('V8 takes the code that the build compiled', async () => {
  const env = { NODE_OPTIONS: `--require "${join(scratch({ 'spy.cjs': SPY }), 'spy.cjs')}"`, FORCE_COLOR: undefined };
  expect(await runCli(['--version'], { env })).toMatchObject({ stdout: manifest.version, stderr: 'rejected: false' });
});

test('under other V8 flags, or with no code for this Node, the program runs from its source', async () => {
  const cwd = scratch();
  for (const path of ['package.json', 'dist/lib/package.json', 'dist/lib/cli.js', 'dist/programs']) {
    cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
  }
  const version = async (...flags) => (await execa('node', [...flags, 'dist/lib/cli.js', '--version'], { cwd })).stdout;
  expect(await version('--no-opt')).toBe(manifest.version);
  for (const name of readdirSync(join(cwd, 'dist/programs'))) {
    if (name.endsWith('.cache')) rmSync(join(cwd, 'dist/programs', name));
  }
  expect(await version()).toBe(manifest.version);
});

test('every worker loads, since a comparison that loses one may only get slower', async () => {
  const workers = readdirSync(join(ROOT, 'dist/lib')).filter((name) => name.endsWith('-worker.js'));
  expect(workers).toContain('pdf-worker.js');
  for (const name of workers) expect((await execa('node', [join(ROOT, 'dist/lib', name)])).stderr).toBe('');
});
