import type { SourceDocument } from '../../document/document.js';
import type { Opener } from '../../document/open.js';
import type { NamedSource } from '../../model/input.js';
import type { Report } from '../../model/report.js';
import type { Defect } from '../results.js';
import type { FileJob } from '../run.js';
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
export interface Store<Kept extends Approved, Opened extends SourceDocument = SourceDocument> {
  /** Opens a file as `capture` needs it. */
  open: Opener<Opened>;
  /** `older` is the entry that this one replaces. A file that cannot be kept whole gives or throws the reason. */
  capture(document: Opened, job: BaselineJob, older: Entry | undefined): Promise<Captured | Defect>;
  /** `files` are the entry's, and exist. */
  compare(entry: Kept, files: string[], job: BaselineJob): Promise<Report>;
}
