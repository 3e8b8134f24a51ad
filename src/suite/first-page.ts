import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withPdf } from '../document/pdf/open.js';
import { known } from '../model/answer.js';
import { POINTS_PER_INCH } from '../model/box.js';
import { CompareError } from '../model/errors.js';
import type { FileResult } from '../model/suite.js';
import type { FileJob, Suite } from './run.js';

/** Along its longer side. */
const PIXELS = 1000;

/** Gives a file that was added or removed a picture of its first page, for the HTML report. */
export async function withFirstPage(file: FileResult, suite: Suite, job: FileJob): Promise<FileResult> {
  const { settings, workspace } = job;
  const { name, verdict, event } = file;
  const folder = (event === 'added' && suite.candidate) || (event === 'removed' && suite.original);
  if (verdict !== 'FAIL' || !folder || (settings.html ?? settings.shard) === undefined) return file;
  try {
    const source = (await suite.locate?.(name, job)) ?? join(folder, name);
    return await withPdf({ name, source }, settings, workspace, async (document) => {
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
