import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { types } from 'node:util';
import { CompareError } from '../model/errors.js';
import { Thread } from '../runtime/threads.js';
import type { SnapshotJob, SnapshotResult } from './snapshot.js';
import type { MatcherCalls } from './worker.js';

/** The work is done in a thread, out of reach of a test's fake timers and mocks, and of Jest's ban on ES modules. */
let thread: Thread<MatcherCalls> | undefined;

export async function match(received: unknown, job: Omit<SnapshotJob, 'received'>): Promise<SnapshotResult> {
  const call = { ...job, received: toSource(received) };
  thread ??= new Thread('snapshot-worker');
  return thread.call('matchSnapshot', [call]);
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

function toSource(received: unknown): string | Uint8Array {
  // Copied, since the test may reuse its buffer before the thread's turn comes.
  if (types.isUint8Array(received)) return new Uint8Array(received);
  if (types.isAnyArrayBuffer(received)) return new Uint8Array(received).slice();
  if (typeof received === 'string' && !received.startsWith('%PDF-')) return resolve(received);
  if ((received as URL | undefined)?.protocol === 'file:') return fileURLToPath(String(received));
  const hint = types.isPromise(received) ? '; await the promise first' : '';
  throw new CompareError('bad-option', `The PDF must be bytes, a path or a file: URL${hint}.`);
}
