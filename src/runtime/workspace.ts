import { setMaxListeners } from 'node:events';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { onExit } from 'signal-exit';
import { CompareError, systemCode } from '../model/errors.js';
import { quote } from '../model/printable.js';
import { usableJobs } from './limits.js';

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

/** Leaves no child process or temporary file behind, however `use` or the process ends. */
export async function withWorkspace<T>(
  options: { jobs?: number; signal?: AbortSignal },
  use: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  options.signal?.throwIfAborted();
  const jobs = options.jobs ?? usableJobs();
  const folder = makeFolder();
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  const forgetExit = onExit(remove);
  const stop = new AbortController();
  const forward = (): void => stop.abort(options.signal?.reason);
  options.signal?.addEventListener('abort', forward);
  setMaxListeners(0, stop.signal);

  const limits = { slot: pLimit(jobs), usual: pLimit(jobs + 1), large: pLimit(1) };
  const running = new Set<Promise<unknown>>();
  const schedule = <R>(limit: keyof typeof limits, work: () => Promise<R>): Promise<R> => {
    const task = limits[limit](() => (stop.signal.aborted ? Promise.reject(stop.signal.reason) : work()));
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
      slot: (work) => schedule('slot', work),
      batch: (work, size = 'usual') => schedule(size, work),
    });
    options.signal?.throwIfAborted();
    return result;
  } catch (error) {
    throw options.signal?.aborted ? options.signal.reason : error;
  } finally {
    stop.abort();
    await Promise.allSettled(running);
    options.signal?.removeEventListener('abort', forward);
    remove();
    forgetExit();
  }
}

function makeFolder(): string {
  // tmp's own names would load node:crypto. The uptime keeps these apart where a caller's tests fix Math.random.
  const name = ['pdf-perceptual-compare', process.pid, process.uptime(), Math.random()].join('-');
  try {
    // Merely loading it throws if TMPDIR does not exist.
    const { dirSync }: typeof import('tmp-promise') = require('tmp-promise');
    return dirSync({ name, keep: true }).name;
  } catch (cause) {
    const message = `Cannot make a folder in ${quote(tmpdir())} (${systemCode(cause)}); set TMPDIR to a writable folder.`;
    throw new CompareError('unwritable-output', message, { cause });
  }
}
