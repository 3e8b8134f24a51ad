import { writeFileSync } from 'node:fs';
import type { Document } from '../../document/document.js';
import { withDocument } from '../../document/open.js';
import { storedSnapshot } from '../../document/stored.js';
import type { Check } from '../../model/options.js';
import type { Report } from '../../model/report.js';
import type { Settings } from '../../model/settings.js';
import { runChecks } from '../../run/documents.js';
import type { Approved } from './format.js';
import type { BaselineJob, Store } from './store.js';

/** Keeps the structure snapshot. Nothing is drawn. */
export const STRUCTURE_STORE: Store<Approved & { store: 'structure' }> = {
  open: withDocument,

  async capture(document, job, older) {
    const checks = checksOf(document, job, older?.store === 'structure' && older.layout);
    const [file, pages] = [job.workspace.tempPath('snapshot.txt'), document.pages.length];
    writeFileSync(file, await document.takeSnapshot(undefined, checks));
    // What cannot be shown to equal itself would never pass a check.
    const { problems, results } = await compareSnapshot(storedSnapshot(file, pages), document, job, checks);
    const reason = problems[0]?.message ?? results.find(({ verdict }) => verdict !== 'PASS')?.reason;
    return reason
      ? { event: 'malformed', reason }
      : {
          entry: { name: job.name, store: 'structure', pages, ...(checks.includes('layout') && { layout: true }) },
          files: [file],
        };
  },

  compare: ({ pages, layout }, [path = ''], job) =>
    withDocument(job.candidate, job.settings, job.workspace, (document) =>
      compareSnapshot(storedSnapshot(path, pages), document, job, checksOf(document, job, layout)),
    ),
};

/** A layout that was once asked for is kept and compared, until it is left out by name. A Word file has none. */
function checksOf({ pages }: Document, { settings }: BaselineJob, isKept: boolean | undefined): Check[] {
  if (pages.length === 0) return ['structure'];
  const hasLayout = (isKept || settings.checks.includes('layout')) && !settings.ignoreSections?.includes('layout');
  return hasLayout ? ['pages', 'structure', 'layout'] : ['pages', 'structure'];
}

function compareSnapshot(
  original: Document,
  candidate: Document,
  { settings, workspace }: BaselineJob,
  checks: Check[],
): Promise<Report> {
  const undrawn: Settings = { ...settings, checks, keepRendered: undefined, matchPages: false };
  return runChecks({ documents: { original, candidate }, settings: undrawn, workspace });
}
