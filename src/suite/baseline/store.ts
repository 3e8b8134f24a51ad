import type { Size } from '../../model/box.js';
import type { NamedSource } from '../../model/input.js';
import type { Report } from '../../model/report.js';
import { Comparison, type StoredOriginal } from '../../run/comparison.js';
import { runChecks } from '../../run/documents.js';
import type { Defect } from '../results.js';
import type { FileJob } from '../run.js';
import type { Single } from '../single.js';
import type { Approved, Entry } from './format.js';

export interface BaselineJob extends FileJob {
  /** The file in the corpus. */
  candidate: NamedSource;
  threshold?: number;
}

/** An entry, with the present place of each of its files. */
export interface Captured {
  entry: Entry;
  files: string[];
}

/** One way to keep what was approved. */
export interface Store<Kept extends Approved> {
  /** `older` is the entry that this one replaces. A file that cannot be kept whole gives or throws the reason. */
  capture(single: Single, name: string, older: Entry | undefined): Promise<Captured | Defect>;
  /** `files` are the entry's, and exist. */
  compare(entry: Kept, files: string[], job: BaselineJob): Promise<Report>;
}

/** Runs the usual checks against an original of which only `stored` and the page sizes are left. */
export function compareWithStored(
  { document, settings, workspace }: Single,
  original: { name: string; pages: Size[] },
  stored: StoredOriginal,
): Promise<Report> {
  const standIn = { ...document, file: { ...document.file, name: original.name }, pages: original.pages };
  return runChecks(new Comparison({ original: standIn, candidate: document }, settings, workspace, stored));
}
