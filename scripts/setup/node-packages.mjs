import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, fail, ROOT, say } from './run.mjs';

export function ensureNodePackages() {
  const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  if (Object.keys(devDependencies).every((name) => existsSync(join(ROOT, 'node_modules', name)))) return;
  say('installing the npm packages of package-lock.json into node_modules');
  const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--no-global', '--no-dry-run'];
  if (!attempt('npm', ['ci', ...flags])) fail('"npm ci" failed; its messages are above.');
}
