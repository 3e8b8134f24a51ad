import { usableJobs } from '../../runtime/limits.js';
import { ThreadPool } from '../../runtime/threads.js';
import type { ReaderCalls } from './reader-worker.js';

const MOST_READERS = 4;
const LIMITS = { maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 48 };

let threads: ThreadPool<ReaderCalls> | undefined;

/** One of the threads that read objects. It is started, if it was not running. */
export function holdReaderThread(): ReturnType<ThreadPool<ReaderCalls>['hold']> {
  threads ??= new ThreadPool('pdf-worker', Math.min(MOST_READERS, Math.ceil(usableJobs() / 2)), LIMITS);
  const held = threads.hold();
  held.thread.start();
  return held;
}
