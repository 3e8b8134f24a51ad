import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { SourceDocument } from '../../document/document.js';
import { CompareError } from '../../model/errors.js';
import { quote } from '../../model/printable.js';
import type { Report } from '../../model/report.js';
import type { StoreName } from '../../model/suite.js';
import { type Defect, defectOf } from '../results.js';
import { type Approved, type Entry, pathsOf } from './format.js';
import { PDF_STORE } from './pdf-store.js';
import { PNG_STORE } from './png-store.js';
import type { BaselineJob, Captured, Store } from './store.js';
import { STRUCTURE_STORE } from './structure-store.js';

const STORES: Record<StoreName, Store<Approved>> = { pdf: PDF_STORE, png: PNG_STORE, structure: STRUCTURE_STORE };

/** Makes the entry of a file as it is now, in the workspace. */
export async function capture(store: StoreName, job: BaselineJob, older?: Entry): Promise<Captured | Defect> {
  try {
    return await withWhole(store, job, (document) => STORES[store].capture(document, job, older));
  } catch (error) {
    return defectOf(error);
  }
}

/** Compares a file with its entry. A defect is the file's own; one of the entry is thrown. */
export async function compareWithEntry(baseline: string, entry: Approved, job: BaselineJob): Promise<Report | Defect> {
  const lost = lostFile(baseline, entry);
  if (lost) throw new CompareError('missing-file', `${quote(lost)} is missing; restore it, or update the baseline.`);
  const files = pathsOf(entry).map((path) => join(baseline, path));
  try {
    return await STORES[entry.store].compare(entry, files, job);
  } catch (error) {
    const defect = await withWhole(entry.store, job, async () => undefined).catch(defectOf);
    if (defect) return defect;
    throw error;
  }
}

/** The first of an entry's files that is not there. */
export function lostFile(baseline: string, entry: Entry): string | undefined {
  return pathsOf(entry)
    .map((path) => join(baseline, path))
    .find((path) => !existsSync(path));
}

/** Refuses all that a comparison would. Messages have the name below the corpus, since the index keeps them. */
function withWhole<T>(
  store: StoreName,
  { name, candidate, settings, workspace }: BaselineJob,
  use: (document: SourceDocument) => Promise<T>,
): Promise<T> {
  return STORES[store].open({ ...candidate, name }, settings, workspace, async (document) => {
    await document.checkWhole();
    return use(document);
  });
}
