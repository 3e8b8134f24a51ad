import type { Settings } from '../../model/settings.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { SourceDocument } from '../document.js';
import { nothingKept } from '../stored.js';
import type { DocxFile } from './package.js';
import { takeSnapshot } from './snapshot/take.js';

/** A Word file as its parts describe it. It has no pages, since nothing in it says where they break. */
export async function readWord(file: DocxFile, settings: Settings, workspace: Workspace): Promise<SourceDocument> {
  const snapshot = await takeSnapshot(file, settings, workspace);
  return {
    ...nothingKept(file.name, 0),
    file,
    snapshot: async () => snapshot,
    takeSnapshot: async () => snapshot,
  };
}
