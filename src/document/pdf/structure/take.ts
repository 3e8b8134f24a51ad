import { stat } from 'node:fs/promises';
import { CompareError } from '../../../model/errors.js';
import type { PdfFile } from '../../../model/input.js';
import { quote } from '../../../model/printable.js';
import { type Settings, snapshotParts } from '../../../model/settings.js';
import { SECTIONS } from '../../../model/structure.js';
import { usableJobs } from '../../../runtime/limits.js';
import { ThreadError, ThreadPool } from '../../../runtime/threads.js';
import type { Workspace } from '../../../runtime/workspace.js';
import type { SnapshotCalls } from './worker.js';

const MAX_HEAP_MB = 2048;
/** Room for all that one page leaves behind, which is then never copied. */
const YOUNG_HEAP_MB = 96;
/** A file gets `--timeout` for each started stretch of this size. */
const BYTES_PER_TIMEOUT = 2 ** 20;

let readers: ThreadPool<SnapshotCalls> | undefined;

/** Reads in a worker thread, so that a file that hangs or fills the memory costs an error and no more. */
export async function takeSnapshot(
  file: PdfFile,
  settings: Settings,
  workspace: Workspace,
  version?: number,
): Promise<string> {
  readers ??= new ThreadPool('structure-worker', usableJobs(), {
    maxOldGenerationSizeMb: MAX_HEAP_MB,
    maxYoungGenerationSizeMb: YOUNG_HEAP_MB,
  });
  const pool = readers;
  const { ignoreText, ignore, only, box } = settings;
  const { structure, layout } = snapshotParts(settings);
  const ignoreSections = structure ? (settings.ignoreSections ?? []) : SECTIONS;
  const timeoutSeconds = settings.timeout * Math.ceil((await stat(file.path)).size / BYTES_PER_TIMEOUT);
  const options = { signal: workspace.signal, timeoutSeconds };
  try {
    return await workspace.slot(() =>
      pool.call('snapshot', [file, { ignoreSections, ignoreText, ignore, only, box, version }, layout], options),
    );
  } catch (cause) {
    if (!(cause instanceof ThreadError)) throw cause;
    const why =
      cause.reason === 'timeout'
        ? `took more than ${timeoutSeconds} s; raise --timeout`
        : `needs more than ${MAX_HEAP_MB / 1024} GiB of memory; leave sections out with --ignore-sections`;
    throw new CompareError('limit-exceeded', `Reading the structure of ${quote(file.name)} ${why}.`, { cause });
  }
}
