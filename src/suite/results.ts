import { CompareError, type ErrorCode } from '../model/errors.js';
import { exitStatus, type Report, type Shard } from '../model/report.js';
import type { FileEvent, FileResult, SuiteReport } from '../model/suite.js';
import { firstLevel } from '../verdict.js';

/** What became of a file, but for its name. */
export type Outcome = Omit<FileResult, 'name'>;

/** Why a file is of no use, through a fault of its own. */
export interface Defect {
  event: FileEvent;
  reason: string;
}

const DEFECTS: Partial<Record<ErrorCode, FileEvent>> = {
  'password-required': 'encrypted',
  'wrong-password': 'encrypted',
  'empty-file': 'malformed',
  'not-a-pdf': 'malformed',
  'truncated-file': 'malformed',
  'damaged-file': 'malformed',
  'dynamic-form': 'unsupported',
  'limit-exceeded': 'unsupported',
  'unconvertible-file': 'unsupported',
  'poppler-failed': 'crashed',
  'libreoffice-failed': 'crashed',
};

export function fromReport(report: Report): Outcome {
  const verdict = (['PASS', 'FAIL', 'ERROR'] as const)[exitStatus(report)];
  return { verdict, level: report.level, reason: null, report };
}

/** An outcome that no comparison stands behind. */
export function plain(verdict: FileResult['verdict'], reason: string, event?: FileEvent): Outcome {
  const level = verdict === 'FAIL' ? 'pages' : null;
  return { verdict, level, reason, report: null, ...(event && { event }) };
}

/** Throws again what is not the file's own fault. */
export function defectOf(error: unknown): Defect {
  const event = error instanceof CompareError ? DEFECTS[error.code] : undefined;
  if (!event) throw error;
  return { event, reason: (error as CompareError).message };
}

/** The fields of a suite's report that follow from its files. */
export function summariseFiles(
  command: SuiteReport['command'],
  files: FileResult[],
  shard: Shard | null,
): Pick<SuiteReport, 'passed' | 'level' | 'summary'> {
  const count = (wanted: FileResult['verdict']): number => files.filter(({ verdict }) => verdict === wanted).length;
  const sum = (of: (file: FileResult) => number | undefined): number =>
    files.reduce((total, file) => total + (of(file) ?? 0), 0);
  const failed =
    sum(({ verdict, report }) => report?.summary.failed_pages ?? Number(verdict === 'FAIL' || verdict === 'ERROR')) +
    Number(command !== 'sweep' && !shard && isAllSkipped(files));
  return {
    passed: failed === 0,
    level: firstLevel(files),
    summary: {
      files: files.length,
      passed_files: count('PASS'),
      failed_files: count('FAIL'),
      error_files: count('ERROR'),
      skipped_files: count('SKIP'),
      identical_pages: sum(({ report }) => report?.summary.identical_pages),
      passed_pages: sum(({ report }) => report?.summary.passed_pages),
      failed_pages: failed,
    },
  };
}

/** What only a whole run can say, and so no shard does. */
export function wholeRunNotes(files: FileResult[], shard: Shard | null): string[] {
  return !shard && isAllSkipped(files) ? ['Every file was skipped, so nothing was checked.'] : [];
}

export function isAllSkipped(files: FileResult[]): boolean {
  return files.length > 0 && files.every(({ verdict, event }) => verdict === 'SKIP' && event !== 'not approved');
}
