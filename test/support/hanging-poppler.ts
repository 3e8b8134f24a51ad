import { readdirSync } from 'node:fs';
import { expect, vi } from 'vitest';
import { pathWith, real } from './documents.js';
import { scratch } from './run.js';

/** An environment whose pdftoppm never finishes a page, so that a test can interrupt a run in the middle. */
export function hangingPoppler() {
  const [pids, TMPDIR] = [scratch(), scratch()];
  const pdftoppm = `[ "$1" = -v ] && ${real()}; : > '${pids}'/$$; exec sleep 60`;
  return {
    env: { TMPDIR, PATH: pathWith({ pdftoppm }) },
    started: () => vi.waitFor(() => expect(readdirSync(pids)).not.toEqual([]), 30_000),
    /** The processes and temporary files that are still there. */
    leftovers: () => [...readdirSync(pids).filter(isRunning), ...readdirSync(TMPDIR)],
  };
}

function isRunning(pid) {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}
