import { isBuilt } from '../build/freshness.mjs';
import { ensureNodePackages } from './node-packages.mjs';
import { attempt, fail, say } from './run.mjs';

/** Installs the npm packages and builds dist/, each only if need be. */
export function ensureBuilt() {
  ensureNodePackages();
  if (isBuilt()) return;
  say('building dist/');
  if (!attempt(process.execPath, ['scripts/build.mjs'])) fail('the build failed; its messages are above.');
}
