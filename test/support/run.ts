import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, manifest.bin['pdf-perceptual-compare']);

/** Runs the built command. The result has `exitCode`, `stdout` and `stderr`. */
export function runCli(args, options = {}) {
  return execa(process.execPath, [CLI, ...args], { reject: false, ...options });
}

/** A folder with the given files (relative path to content), removed when the present test ends. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'compare-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
