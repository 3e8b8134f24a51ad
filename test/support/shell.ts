import { execa } from 'execa';
import { pathWith } from './documents.js';
import { CLI } from './run.js';

/** Runs a bash script in which `pdf-perceptual-compare` is the built command. */
export function runShell(script, { env, programs, ...options } = {}) {
  const PATH = pathWith({ 'pdf-perceptual-compare': `exec '${process.execPath}' '${CLI}' "$@"`, ...programs });
  return execa('bash', ['-o', 'pipefail', '-c', script], { reject: false, env: { PATH, ...env }, ...options });
}
