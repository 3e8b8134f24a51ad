import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Set-up speaks on stderr and reads nothing, so that stdin and stdout stay the product's. */
export function say(message) {
  console.error(`set-up: ${message}`);
}

/** Runs a step in the project's folder, and tells whether it succeeded. */
export function attempt(command, args) {
  return spawnSync(command, args, { cwd: ROOT, stdio: ['ignore', 2, 2] }).status === 0;
}

export function fail(message) {
  say(message);
  process.exit(2);
}

/** What a command prints, or null if there is no such command. */
export function outputOf(command, ...args) {
  const { error, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
  return error ? null : stdout + stderr;
}
