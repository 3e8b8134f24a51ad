import { usableJobs } from '../runtime/limits.js';
import { ThreadPool } from '../runtime/threads.js';
import type { Workspace } from '../runtime/workspace.js';

/** Workers repay their start once pixels have held the main thread this long, and for this share of the run. */
const INLINE = { ms: 300, share: 0.15 };

const loads = new WeakMap<Workspace, { busy: number; heavy: boolean }>();
let pool: ThreadPool<typeof TASKS> | undefined;

/** For the pixel worker, which loads each module that declares a task. */
export const TASKS: Record<string, (...args: never[]) => unknown> = {};

/**
 * Declares a piece of pixel work, with files and plain data in and plain data out. It runs in one of the workspace's
 * slots: here while there is little such work, then on worker threads.
 */
export function pixelTask<Args extends unknown[], Result>(
  name: string,
  work: (...args: Args) => Promise<Result>,
): (workspace: Workspace, ...args: Args) => Promise<Result> {
  TASKS[name] = work;
  return (workspace, ...args) =>
    workspace.slot(async (): Promise<Result> => {
      const start = Date.now();
      const load = loads.get(workspace) ?? { busy: 0, heavy: false };
      loads.set(workspace, load);
      load.heavy ||=
        workspace.jobs > 1 && load.busy > Math.max(INLINE.ms, INLINE.share * (start - workspace.startedAt));
      if (load.heavy) {
        pool ??= new ThreadPool('pixel-worker', usableJobs());
        return pool.call(name, args as never, { signal: workspace.signal }) as Promise<Result>;
      }
      const result = await work(...args);
      load.busy += Date.now() - start;
      return result;
    });
}
