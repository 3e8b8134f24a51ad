import { TASKS, type Tasks } from '../checks/pixels/tasks.js';
import { usableJobs } from '../runtime/limits.js';
import { ThreadPool } from '../runtime/threads.js';
import type { Workspace } from '../runtime/workspace.js';

/** Workers repay their start once pixels have held the main thread this long, and for this share of the run. */
const INLINE = { ms: 300, share: 0.3 };

const loads = new WeakMap<Workspace, { busy: number; heavy: boolean }>();
let pool: ThreadPool<Tasks> | undefined;

type Outcome<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

/** Runs a piece of pixel work in one of the workspace's slots: here while there is little, then on worker threads. */
export function pixelTask<Name extends keyof Tasks>(
  workspace: Workspace,
  name: Name,
  ...args: Parameters<Tasks[Name]>
): Promise<Outcome<Name>> {
  return workspace.slot(async (): Promise<unknown> => {
    const start = Date.now();
    const load = loads.get(workspace) ?? { busy: 0, heavy: false };
    loads.set(workspace, load);
    load.heavy ||= workspace.jobs > 1 && load.busy > Math.max(INLINE.ms, INLINE.share * (start - workspace.startedAt));
    if (load.heavy) {
      pool ??= new ThreadPool('pixel-worker', usableJobs());
      return pool.call(name, args, { signal: workspace.signal });
    }
    const result: unknown = await Reflect.apply(TASKS[name], undefined, args);
    load.busy += Date.now() - start;
    return result;
  }) as Promise<Outcome<Name>>;
}
