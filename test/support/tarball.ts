import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { ROOT } from './run.js';

/** Keeps npm off the network, and free of the settings that "npm test" hands down. */
export const QUIET_NPM = {
  ...Object.fromEntries(Object.keys(process.env).flatMap((name) => (/^npm_/i.test(name) ? [[name, undefined]] : []))),
  npm_config_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
};

/** Packs the built package into a folder, and returns the tarball's path. */
export async function pack(folder) {
  mkdirSync(folder, { recursive: true });
  const flags = ['--ignore-scripts', '--silent', '--pack-destination', folder];
  const { stdout } = await execa('npm', ['pack', ...flags], { cwd: ROOT, env: QUIET_NPM });
  return join(folder, stdout.trim());
}
