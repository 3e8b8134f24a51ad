import type { Settings } from '../../../model/settings.js';
import type { ThreadPool } from '../../../runtime/threads.js';
import type { Workspace } from '../../../runtime/workspace.js';
import { snapshotThreads, withinLimits } from '../../snapshot/threads.js';
import type { DocxFile } from '../package.js';
import type { DocxCalls } from './worker.js';

let readers: ThreadPool<DocxCalls> | undefined;

export function takeSnapshot({ name, path }: DocxFile, settings: Settings, workspace: Workspace): Promise<string> {
  readers ??= snapshotThreads('docx-worker');
  const [pool, file] = [readers, { name, path }];
  const { ignoreSections = [], ignoreText } = settings;
  return withinLimits(file, settings, workspace, (options) =>
    workspace.slot(() => pool.call('snapshot', [file, { ignoreSections, ignoreText }], options)),
  );
}
