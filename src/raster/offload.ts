import { usableJobs } from '../runtime/limits.js';
import { ThreadPool } from '../runtime/threads.js';
import type { Workspace } from '../runtime/workspace.js';

/** Workers repay their start once pixels have held the main thread this long, and for its share of the cores. */
const INLINE_MS = 300;

const loads = new WeakMap<Workspace, { busy: number; heavy: boolean }>();
let pool: ThreadPool<typeof TASKS> | undefined;

/** For the pixel worker, which loads each module that declares a task. */
export const TASKS: Record<string, (...args: never[]) => unknown> = {};

/**
 * Declares a piece of pixel work, with files and plain data in and plain data out.  It runs here while there is little
 * such work, and then on worker threads, in the workspace's slots.
 */
export function pixelTask<Args extends unknown[], Result>(
  name: string,
  work: (...args: Args) => Promise<Result>,
): (workspace: Workspace, ...args: Args) => Promise<Result> {
  TASKS[name] = work;
  return async (workspace, ...args) => {
    const { jobs, signal, startedAt } = workspace;
    signal.throwIfAborted();
    const start = Date.now();
    const load = loads.get(workspace) ?? { busy: 0, heavy: false };
    loads.set(workspace, load);
    load.heavy ||= jobs > 1 && load.busy > Math.max(INLINE_MS, (start - startedAt) / jobs);
    if (load.heavy) {
      pool ??= new ThreadPool('pixel-worker', usableJobs());
      return workspace.slot(() => pool?.call(name, args as never, { signal }) as Promise<Result>);
    }
    const result = await work(...args);
    load.busy += Date.now() - start;
    return result;
  };
}
