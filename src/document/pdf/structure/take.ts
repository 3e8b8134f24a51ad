import type { PdfFile } from '../../../model/input.js';
import { type Settings, snapshotParts } from '../../../model/settings.js';
import { SECTIONS } from '../../../model/structure.js';
import type { ThreadPool } from '../../../runtime/threads.js';
import type { Workspace } from '../../../runtime/workspace.js';
import { snapshotThreads, withinLimits } from '../../snapshot/threads.js';
import type { SnapshotCalls } from './worker.js';

let readers: ThreadPool<SnapshotCalls> | undefined;

export function takeSnapshot(
  file: PdfFile,
  settings: Settings,
  workspace: Workspace,
  version?: number,
): Promise<string> {
  readers ??= snapshotThreads('structure-worker');
  const pool = readers;
  const { ignoreText, ignore, only, box } = settings;
  const { structure, layout } = snapshotParts(settings);
  const ignoreSections = structure ? (settings.ignoreSections ?? []) : SECTIONS;
  return withinLimits(file, settings, workspace, (options) =>
    workspace.slot(() =>
      pool.call('snapshot', [file, { ignoreSections, ignoreText, ignore, only, box, version }, layout], options),
    ),
  );
}
