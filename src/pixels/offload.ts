import { usableJobs } from '../runtime/limits.js';
import { ThreadPool } from '../runtime/threads.js';
import type { Workspace } from '../runtime/workspace.js';
import { TASKS, type Tasks } from './tasks.js';

/** A run that has spent this long on pixels in the main thread will repay the start of workers. */
const INLINE_MS = 150;

const spentMs = new WeakMap<Workspace, number>();
let pool: ThreadPool<Tasks> | undefined;

type Outcome<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

/** Runs a piece of pixel work in one of the workspace's slots: here while there is little, then on worker threads. */
export function pixelTask<Name extends keyof Tasks>(
  workspace: Workspace,
  name: Name,
  ...args: Parameters<Tasks[Name]>
): Promise<Outcome<Name>> {
  return workspace.slot(async (): Promise<unknown> => {
    if (workspace.jobs > 1 && (spentMs.get(workspace) ?? 0) > INLINE_MS) {
      pool ??= new ThreadPool('pixel-worker', usableJobs());
      return pool.call(name, args, { signal: workspace.signal });
    }
    const start = performance.now();
    const result: unknown = await Reflect.apply(TASKS[name], undefined, args);
    spentMs.set(workspace, (spentMs.get(workspace) ?? 0) + performance.now() - start);
    return result;
  }) as Promise<Outcome<Name>>;
}
