import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { types } from 'node:util';
import { readInput } from '../runtime/read-input.js';
import { Thread } from '../runtime/threads.js';
import { folderOf, KINDS } from './names.js';
import type { SnapshotJob, SnapshotResult } from './snapshot.js';
import type { Census } from './stale.js';
import type { MatcherCalls } from './worker.js';

/** The work is done in a thread, out of reach of a test's fake timers and mocks, and of Jest's ban on ES modules. */
let thread: Thread<MatcherCalls> | undefined;

export async function match(received: unknown, job: Omit<SnapshotJob, 'received'>): Promise<SnapshotResult> {
  // Bytes are copied at once, since the test may reuse its buffer before the thread's turn comes.
  const source = await readInput(copied(received), `The ${KINDS[job.extension].noun}`);
  return started().call('matchSnapshot', [{ ...job, received: typeof source === 'string' ? resolve(source) : source }]);
}

/** Lists a test file's stale snapshots on stderr, and removes them if the run updates snapshots. */
export async function sweep(census: Census, remove: boolean): Promise<void> {
  if (!existsSync(folderOf(census.file))) return;
  const lines = await started().call('sweep', [census, remove]);
  if (lines.length > 0) process.stderr.write(`${lines.join('\n')}\n`);
}

/** For a runner that loads this module anew for each test file, in one process. */
export async function endThread(): Promise<void> {
  const ending = thread?.start().terminate();
  thread = undefined;
  await ending;
}

export function isCi(): boolean {
  return !['', '0', 'false'].includes(process.env.CI ?? '');
}

function started(): Thread<MatcherCalls> {
  thread ??= new Thread('snapshot-worker');
  return thread;
}

function copied(received: unknown): unknown {
  if (types.isUint8Array(received)) return new Uint8Array(received);
  return types.isAnyArrayBuffer(received) ? received.slice(0) : received;
}
