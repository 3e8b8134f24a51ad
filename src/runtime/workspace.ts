import { setMaxListeners } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { onExit } from 'signal-exit';
import { CompareError, systemCode } from '../model/errors.js';
import { quote } from '../model/printable.js';
import { usableJobs } from './limits.js';
import { explainFullDisk } from './safe-write.js';

/** Enough to keep every slot busy while some calls wait for the object reader. */
const CALLS_PER_JOB = 4;

/** What the comparisons of one run share: a temporary folder, a number of job slots, and one way to stop. */
export interface Workspace {
  jobs: number;
  signal: AbortSignal;
  /** As `Date.now()` gave it. */
  startedAt: number;
  /** A path in the temporary folder that no other call returns. */
  tempPath(name: string): string;
  /** Runs one process or one piece of pixel work when a slot is free. Slots must not nest. */
  slot<T>(work: () => Promise<T>): Promise<T>;
  /** Runs work that holds frames on disk, a few at a time, so that temporary disk stays flat. It may take slots. */
  batch<T>(work: () => Promise<T>, size?: 'usual' | 'large'): Promise<T>;
}

/** Of the whole process, so that any number of calls at once need no more files and memory than a few. */
let shared: Record<'calls' | 'slots', LimitFunction> | undefined;

/** Leaves no child process or temporary file behind, however `use` or the process ends. */
export function withWorkspace<T>(
  { jobs = usableJobs(), signal }: { jobs?: number; signal?: AbortSignal },
  use: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  shared ??= { calls: pLimit(CALLS_PER_JOB * usableJobs()), slots: pLimit(usableJobs()) };
  const { calls, slots } = shared;
  slots.concurrency = Math.max(slots.concurrency, jobs);
  return inTurn(calls, signal, () => run(jobs, slots, signal, use));
}

async function run<T>(
  jobs: number,
  slots: LimitFunction,
  signal: AbortSignal | undefined,
  use: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const folder = makeFolder();
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  const stop = new AbortController();
  const forgetExit = onExit(() => {
    stop.abort();
    remove();
  });
  const forward = (): void => stop.abort(signal?.reason);
  signal?.addEventListener('abort', forward);
  setMaxListeners(0, stop.signal);

  const limits = { slot: pLimit(jobs), usual: pLimit(Math.max(jobs, 2)), large: pLimit(1) };
  const running = new Set<Promise<unknown>>();
  const schedule = <R>(limit: keyof typeof limits, work: () => Promise<R>): Promise<R> => {
    const task = inTurn(limits[limit], stop.signal, work);
    const forget = (): boolean => running.delete(task);
    running.add(task);
    task.then(forget, forget);
    return task;
  };
  let paths = 0;
  try {
    const result = await use({
      jobs,
      signal: stop.signal,
      startedAt: Date.now(),
      tempPath: (name) => join(folder, `${++paths}-${name}`),
      slot: (work) => schedule('slot', () => inTurn(slots, stop.signal, work)),
      batch: (work, size = 'usual') => schedule(size, work),
    });
    signal?.throwIfAborted();
    return result;
  } catch (error) {
    throw signal?.aborted ? signal.reason : explainFullDisk(error);
  } finally {
    stop.abort();
    await Promise.allSettled(running);
    signal?.removeEventListener('abort', forward);
    remove();
    forgetExit();
  }
}

/** Waits for a turn, but no longer than the signal allows. */
function inTurn<T>(limit: LimitFunction, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const leave = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', leave);
    limit(async () => {
      signal?.removeEventListener('abort', leave);
      if (!signal?.aborted) resolve(await work());
    }).catch(reject);
  });
}

function makeFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), 'pdf-perceptual-compare-'));
  } catch (cause) {
    const message = `Cannot make a folder in ${quote(tmpdir())} (${systemCode(cause)}); set TMPDIR to a writable folder.`;
    throw new CompareError('unwritable-output', message, { cause });
  }
}
