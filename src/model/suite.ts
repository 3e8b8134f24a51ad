import { type Check, inGroup, SCORE, type ValuesOf, WHOLE } from './options.js';
import { type Change, exitStatus, type Report, type Shard, type Unjudged } from './report.js';

/** The result of a command over many files. */
export interface SuiteReport {
  schema_version: number;
  tool_version: string;
  poppler_version: string;
  command: 'folders' | 'baseline update' | 'baseline check' | 'sweep' | 'git';
  /** The folders or revisions as given; `original` is null for a sweep. */
  original: string | null;
  candidate: string;
  passed: boolean;
  level: Check | null;
  summary: SuiteSummary;
  files: FileResult[];
  notes: string[];
  shard: Shard | null;
  /** Absent from the reports of version 0.1.0. */
  changes?: Change[];
  /** Present if the run left something out. */
  unjudged?: Unjudged;
  /** For `baseline check`: the options that `baseline update` needs to see the same changes, as arguments. */
  arguments?: string[];
}

export interface SuiteSummary {
  files: number;
  passed_files: number;
  failed_files: number;
  error_files: number;
  skipped_files: number;
  identical_pages: number;
  passed_pages: number;
  /** 0 exactly when the exit status is: a file that failed without a page to blame counts as one. */
  failed_pages: number;
}

export const FILE_EVENTS = [
  'added',
  'removed',
  'renamed',
  'updated',
  'unchanged',
  'not approved',
  'encrypted',
  'malformed',
  'unsupported',
  'crashed',
] as const;

/** `unsupported`: past a limit, or a dynamic form. `crashed` includes a hang. */
export type FileEvent = (typeof FILE_EVENTS)[number];

export interface FileResult {
  /** The path below the folder, with forward slashes. */
  name: string;
  verdict: 'PASS' | 'FAIL' | 'ERROR' | 'SKIP';
  level: Check | null;
  /** What happened, where the report does not say it: added, removed, could not be opened. */
  reason: string | null;
  report: Report | null;
  /** The gist of `reason`, for scripts and for counting. Absent where the verdict says it all. */
  event?: FileEvent;
  /** The name in the original revision, of a file that was `renamed`. */
  renamed_from?: string;
  /** A PNG file of the first page of an added or removed file, when a report needs pictures. */
  first_page?: string;
}

export type AnyReport = Report | SuiteReport;

export function isSuite(report: AnyReport): report is SuiteReport {
  return 'files' in report;
}

/** A pair is shown as a suite of one file. */
export function filesOf(report: AnyReport): FileResult[] {
  if (isSuite(report)) return report.files;
  const verdict = (['PASS', 'FAIL', 'ERROR'] as const)[exitStatus(report)];
  return [{ name: report.candidate, verdict, level: report.level, reason: null, report }];
}

export const STORES = ['pdf', 'png', 'structure'] as const;

export type StoreName = (typeof STORES)[number];

/** The options of every command over many files, besides those of a comparison. */
export const SUITE_OPTIONS = inGroup('Many files', {
  maxPages: { ...WHOLE, max: 100_000, help: 'only the first N pages of each file; page counts are still compared' },
  manifest: { type: 'path', value: 'FILE', help: 'first verify the corpus against this manifest' },
});

export const BASELINE_OPTIONS = inGroup('Baseline', {
  baseline: { type: 'path', value: 'DIR', help: 'the folder of what was approved (required)' },
  store: { type: 'choice', value: 'KIND', choices: STORES, help: "what is kept (default: the baseline's own, or pdf)" },
  threshold: { ...SCORE, help: 'with PNGs, the least global SSIM of a page (default: equal pixels)' },
});

export const UPDATE_OPTIONS = inGroup('Baseline', {
  accept: {
    type: 'texts',
    default: [],
    value: 'ID',
    help: 'approve only the files all of whose changes are among these; repeatable',
  },
  dryRun: { type: 'flag', default: false, help: 'say what would be approved, and change nothing' },
});

export type UpdateValues = ValuesOf<typeof UPDATE_OPTIONS>;
export type SuiteValues = ValuesOf<typeof SUITE_OPTIONS>;
export type BaselineValues = ValuesOf<typeof BASELINE_OPTIONS> & { baseline: string };

export interface SuiteHooks {
  /** Called with each file's result, in name order, and the number of files in all. */
  onFile?: (file: FileResult, total: number) => void;
  /** Stops the run, its child processes included; the promise then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface ManifestFile {
  name: string;
  state: 'ok' | 'fetched' | 'missing' | 'changed' | 'extra';
  /** Why it could not be fetched or read. */
  reason: string | null;
}

export interface ManifestResult {
  /** Every file is `ok` or `fetched`. */
  passed: boolean;
  files: ManifestFile[];
}
