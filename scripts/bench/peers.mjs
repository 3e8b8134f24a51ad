import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { attempt, fail, outputOf, ROOT, say } from '../setup/run.mjs';
import { ensureSystemPackages, program } from '../setup/system-packages.mjs';

const PEERS_FOLDER = join(ROOT, '.bench/peers');
const NPM_PEERS = { 'pdf-visual-diff': '0.15.2', '@blazediff/ssim': '1.7.1' };

/** Of the peers that this run has used. */
export const peerVersions = new Set();

export const requirePeer = createRequire(`${PEERS_FOLDER}/`);

export function ensureNpmPeer(name) {
  const wanted = `${name}@${NPM_PEERS[name]}`;
  const manifest = join(PEERS_FOLDER, 'node_modules', name, 'package.json');
  if (!existsSync(manifest) || JSON.parse(readFileSync(manifest, 'utf8')).version !== NPM_PEERS[name]) {
    say(`installing ${wanted} into .bench/peers`);
    const flags = ['--prefix', PEERS_FOLDER, '--save-exact', '--no-audit', '--no-fund'];
    if (!attempt('npm', ['install', ...flags, wanted])) fail(`could not install ${wanted}.`);
  }
  peerVersions.add(`${name} ${NPM_PEERS[name]}`);
}

export function ensureComparepdf() {
  if (!ensureSystemPackages([program('comparepdf', { 'apt-get': 'comparepdf' })])) process.exit(2);
  peerVersions.add(`comparepdf ${/\d+(\.\d+)+/.exec(outputOf('comparepdf', '--version'))?.[0]}`);
}
