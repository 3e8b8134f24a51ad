import { writeFileSync } from 'node:fs';
import type { Document } from '../../document/document.js';
import { withPdf } from '../../document/pdf/open.js';
import { storedSnapshot } from '../../document/stored.js';
import type { Report } from '../../model/report.js';
import type { Settings } from '../../model/settings.js';
import { runChecks } from '../../run/documents.js';
import type { Approved } from './format.js';
import type { BaselineJob, Store } from './store.js';

/** Keeps the structure snapshot. Nothing is drawn. */
export const STRUCTURE_STORE: Store<Approved & { store: 'structure' }> = {
  async capture(document, job) {
    const [file, pages] = [job.workspace.tempPath('snapshot.txt'), document.pages.length];
    writeFileSync(file, await document.takeSnapshot());
    // What cannot be shown to equal itself would never pass a check.
    const { problems, results } = await compareSnapshot(storedSnapshot(file, pages), document, job);
    const reason = problems[0]?.message ?? results.find(({ verdict }) => verdict !== 'PASS')?.reason;
    return reason
      ? { event: 'malformed', reason }
      : { entry: { name: job.name, store: 'structure', pages }, files: [file] };
  },

  compare: ({ pages }, [path = ''], job) =>
    withPdf(job.candidate, job.settings, job.workspace, (pdf) =>
      compareSnapshot(storedSnapshot(path, pages), pdf, job),
    ),
};

function compareSnapshot(
  original: Document,
  candidate: Document,
  { settings, workspace }: BaselineJob,
): Promise<Report> {
  const undrawn: Settings = { ...settings, checks: ['pages', 'structure'], keepRendered: undefined, matchPages: false };
  return runChecks({ documents: { original, candidate }, settings: undrawn, workspace });
}
