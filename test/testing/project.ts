import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import manifest from '../../package.json' with { type: 'json' };
import { NEW, OLD } from '../suite/support.js';
import { ROOT, scratch } from '../support/run.js';

const LINKED = ['vitest', '@playwright/test', '@jest/globals', 'expect', '@types/node'];

/** A user's project, with the files that the package ships in its node_modules. */
export function userProject(files) {
  const cwd = scratch({ 'package.json': '{}', 'old.pdf': OLD, 'new.pdf': NEW, ...files });
  for (const name of ['package.json', 'dist']) {
    cpSync(join(ROOT, name), join(cwd, 'node_modules', manifest.name, name), { recursive: true });
  }
  for (const name of LINKED) {
    mkdirSync(dirname(join(cwd, 'node_modules', name)), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), join(cwd, 'node_modules', name));
  }
  // Nothing of the runner or the CI system around this test may reach the runner inside it.
  const { PATH, HOME } = process.env;
  const TMPDIR = scratch();
  const run = (program, args, env = {}) =>
    execa(program === 'node' ? process.execPath : join(ROOT, 'node_modules/.bin', program), args, {
      cwd,
      all: true,
      reject: false,
      extendEnv: false,
      env: { PATH, HOME, NO_COLOR: '1', TMPDIR, PDF: 'old.pdf', ...env },
    });
  return { cwd, run };
}
