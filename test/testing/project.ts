import { cpSync, existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import manifest from '../../package.json' with { type: 'json' };
import { NEW, OLD } from '../suite/support.js';
import { ROOT, scratch } from '../support/run.js';

/** RUNNERS_FROM names a project with other releases of the runners, which are then tried in place of ours. */
const installed = (path) =>
  [process.env.RUNNERS_FROM ?? ROOT, ROOT].map((root) => join(root, 'node_modules', path)).find(existsSync);
const LINKED = ['vitest', '@playwright/test', '@jest/globals', 'expect', '@types/node'];

/** A user's project, with the files that the package ships in its node_modules. */
export function userProject(files) {
  const cwd = scratch({ 'package.json': '{}', 'old.pdf': OLD, 'new.pdf': NEW, ...files });
  for (const name of ['package.json', 'dist']) {
    cpSync(join(ROOT, name), join(cwd, 'node_modules', manifest.name, name), { recursive: true });
  }
  for (const name of LINKED) {
    mkdirSync(dirname(join(cwd, 'node_modules', name)), { recursive: true });
    symlinkSync(installed(name), join(cwd, 'node_modules', name));
  }
  // Nothing of the runner or the CI system around this test may reach the runner inside it.
  const { PATH, HOME } = process.env;
  const TMPDIR = scratch();
  const run = (program, args, env = {}) =>
    execa(program === 'node' ? process.execPath : installed(`.bin/${program}`), args, {
      cwd,
      all: true,
      reject: false,
      extendEnv: false,
      env: { PATH, HOME, NO_COLOR: '1', TMPDIR, PDF: 'old.pdf', ...env },
    });
  const prune = (args, env) => run('node', [`node_modules/${manifest.name}/dist/lib/cli.js`, 'prune', ...args], env);
  return { cwd, run, prune };
}
