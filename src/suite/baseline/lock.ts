import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { systemCode } from '../../model/errors.js';
import { writing } from '../../runtime/safe-write.js';

const LOCK = '.pdf-baseline.lock';
const POLL_MS = 25;
/** Process numbers are used again, in containers at once, so an old lock is dead whoever has its number now. */
const LONGEST_MS = 60_000;
/** A lock without a number is being written, or its writer was killed just then. */
const WRITING_MS = 1000;

/** Lets shards that share a baseline's folder write it in turn. A killed holder's lock is taken over. */
export async function withLock(baseline: string, work: () => Promise<void>): Promise<void> {
  const path = join(baseline, LOCK);
  writing(baseline, () => mkdirSync(baseline, { recursive: true }));
  while (!writing(baseline, () => take(path))) await sleep(POLL_MS);
  try {
    // On a full disk the lock can be made but not filled, and must still be removed.
    writing(baseline, () => writeFileSync(path, String(process.pid)));
    await work();
  } finally {
    rmSync(path, { force: true });
  }
}

function take(path: string): boolean {
  try {
    writeFileSync(path, '', { flag: 'wx' });
    return true;
  } catch (error) {
    if (systemCode(error) !== 'EEXIST') throw error;
    if (isAbandoned(path)) rmSync(path, { force: true });
    return false;
  }
}

function isAbandoned(path: string): boolean {
  try {
    const holder = Number(readFileSync(path, 'utf8'));
    if (Math.abs(Date.now() - statSync(path).mtimeMs) > (holder > 0 ? LONGEST_MS : WRITING_MS)) return true;
    // Signal 0 only asks whether the process exists.
    return holder > 0 && !process.kill(holder, 0);
  } catch (error) {
    return systemCode(error) === 'ESRCH';
  }
}
