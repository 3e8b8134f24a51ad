import type { Settings } from '../../../model/settings.js';
import type { Workspace } from '../../../runtime/workspace.js';
import type { DocxFile } from '../package.js';
import { snapshotOf } from './sections.js';

export async function takeSnapshot(file: DocxFile, settings: Settings, workspace: Workspace): Promise<string> {
  const { ignoreSections = [], ignoreText } = settings;
  return workspace.slot(() => snapshotOf(file, { ignoreSections, ignoreText }));
}
