import { stat } from 'node:fs/promises';
import { CompareError } from '../../model/errors.js';
import { quote } from '../../model/printable.js';
import type { Settings } from '../../model/settings.js';
import { usableJobs } from '../../runtime/limits.js';
import { type CallOptions, type Table, ThreadError, ThreadPool } from '../../runtime/threads.js';
import type { Workspace } from '../../runtime/workspace.js';

const MAX_HEAP_MB = 2048;
/** Room for all that one page leaves behind, which is then never copied. */
const YOUNG_HEAP_MB = 96;
/** A file gets `--timeout` for each started stretch of this size. */
const BYTES_PER_TIMEOUT = 2 ** 20;

/** Snapshots are taken in worker threads, so that a file that hangs or fills the memory costs an error and no more. */
export function snapshotThreads<T extends Table<T>>(entry: string): ThreadPool<T> {
  return new ThreadPool<T>(entry, usableJobs(), {
    maxOldGenerationSizeMb: MAX_HEAP_MB,
    maxYoungGenerationSizeMb: YOUNG_HEAP_MB,
  });
}

/** Gives `read` the options for its calls to those threads, and words the end of one as an error about the file. */
export async function withinLimits(
  file: { name: string; path: string },
  settings: Settings,
  workspace: Workspace,
  read: (options: CallOptions) => Promise<string>,
): Promise<string> {
  const timeoutSeconds = settings.timeout * Math.max(1, Math.ceil((await stat(file.path)).size / BYTES_PER_TIMEOUT));
  try {
    return await read({ signal: workspace.signal, timeoutSeconds });
  } catch (cause) {
    if (!(cause instanceof ThreadError)) throw cause;
    const why =
      cause.reason === 'timeout'
        ? `took more than ${timeoutSeconds} s; raise --timeout`
        : `needs more than ${MAX_HEAP_MB / 1024} GiB of memory; leave sections out with --ignore-sections`;
    throw new CompareError('limit-exceeded', `Reading the structure of ${quote(file.name)} ${why}.`, { cause });
  }
}
