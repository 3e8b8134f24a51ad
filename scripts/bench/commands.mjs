// The kinds of rows and baselines that the tables are made of.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../setup/run.mjs';
import { ensureComparepdf, ensureNpmPeer } from './peers.mjs';
import { duration } from './tables.mjs';

export const ALIKE = [0];
export const DIFFERENT = [1];
export const EITHER = [0, 1];

export const CLI = [process.execPath, join(ROOT, 'dist/lib/cli.js')];

export function ours(name, args, statuses, more = {}) {
  return { name, commands: [[...CLI, ...args]], statuses, ...more };
}

/** One of programs/, which prints the seconds that it measured itself. */
export function inProcess(name, program, args, more = {}) {
  return { name, commands: [[process.execPath, programPath(program), ...args]], selfTimed: true, ...more };
}

/** It stops at the first page that differs, and exits 10 then. */
export function comparepdf(name, files) {
  const command = ['env', 'QT_QPA_PLATFORM=offscreen', 'comparepdf', '--compare=appearance', ...files];
  return { name: `${name}, comparepdf`, commands: [command], statuses: [0, 10], prepare: ensureComparepdf };
}

/** Its snapshot of the original is made beforehand, so it draws one file where the others draw two. */
export function pdfVisualDiff(name, [original, candidate]) {
  const args = (file) => [programPath('pdf-visual-diff'), file, original];
  const prepare = (cwd) => {
    ensureNpmPeer('pdf-visual-diff');
    spawnSync(process.execPath, [...args(original), '--approve'], { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
  };
  const commands = [[process.execPath, ...args(candidate)]];
  return { name: `${name}, pdf-visual-diff`, commands, statuses: [0, 10], prepare, slow: true };
}

export function drawing(name, files) {
  return {
    name: `F of ${name}`,
    commands: files.map((file) => ['pdftoppm', '-r', '150', file]),
    ratio: (seconds, f) => `${(seconds / f).toFixed(2)} F`,
  };
}

export function drawingFolders(name, folders) {
  const commands = folders.map((folder) => [
    'find',
    folder,
    '-name',
    '*.pdf',
    '-exec',
    'pdftoppm',
    '-r',
    '150',
    '{}',
    ';',
  ]);
  return { ...drawing(name, []), commands };
}

export function emptyScript() {
  return {
    name: 'an empty Node script',
    commands: [[process.execPath, programPath('empty', 'cjs')]],
    ratio: (seconds, empty) => `${seconds < empty ? '' : '+'}${duration(seconds - empty)}`,
  };
}

/** Makes a row the baseline of others that should be faster. */
export function toBeat(row) {
  return { ...row, ratio: (seconds, slower) => `${(slower / seconds).toFixed(1)} × as fast` };
}

function programPath(name, extension = 'mjs') {
  return join(ROOT, `scripts/bench/programs/${name}.${extension}`);
}
