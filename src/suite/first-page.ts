import { readFileSync, writeFileSync } from 'node:fs';
import { isWordName, namesPages } from '../document/kind.js';
import { withPages } from '../document/open.js';
import { known } from '../model/answer.js';
import { POINTS_PER_INCH } from '../model/box.js';
import { CompareError } from '../model/errors.js';
import type { NamedSource } from '../model/input.js';
import type { Settings } from '../model/settings.js';
import type { Side } from '../model/sides.js';
import type { FileResult } from '../model/suite.js';
import type { Workspace } from '../runtime/workspace.js';

/** Along its longer side. */
const PIXELS = 1000;

/** Gives a file that was added or removed a picture of its first page, for the HTML report. */
export async function withFirstPage(
  file: FileResult,
  sourceOn: (side: Side) => NamedSource | Promise<NamedSource>,
  { settings, workspace }: { settings: Settings; workspace: Workspace },
): Promise<FileResult> {
  const { verdict, event } = file;
  const isLone = verdict === 'FAIL' && (event === 'added' || event === 'removed');
  if (!isLone || (settings.html ?? settings.shard) === undefined) return file;
  // A Word file is converted only in a run that converts.
  if (isWordName(file.name) && !namesPages(settings)) return file;
  try {
    const source = await sourceOn(event === 'added' ? 'candidate' : 'original');
    return await withPages(source, settings, workspace, async (document) => {
      const { width = 1, height = 1 } = document.pages[0] ?? {};
      const dpi = Math.max(1, Math.min(settings.dpi, Math.floor((PIXELS * POINTS_PER_INCH) / Math.max(width, height))));
      const frame = known((await document.draw(1, 1, { dpi, format: 'png' }))[0])?.frame;
      if (!frame) return file;
      const first_page = workspace.tempPath('first-page.png');
      writeFileSync(first_page, readFileSync(frame.path));
      return { ...file, first_page };
    });
  } catch (error) {
    // The file has failed already, and a picture is no part of that verdict.
    if (error instanceof CompareError) return file;
    throw error;
  }
}
