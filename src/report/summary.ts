import { plural, printable } from '../model/printable.js';
import { exitStatus, type PageResult, type Report } from '../model/report.js';
import { countChanges } from '../model/structure.js';
import { type AnyReport, FILE_EVENTS, type FileResult, filesOf, isSuite, type SuiteReport } from '../model/suite.js';

const OUTCOMES = ['Passed', 'Failed', 'Could not tell'] as const;

export function outcomeOf(report: AnyReport): (typeof OUTCOMES)[number] {
  return OUTCOMES[exitStatus(report)];
}

/** `Failed: 1 of 3 pages differs (rule: perceptual).` */
export function summaryLine(report: AnyReport): string {
  return `${outcomeOf(report)}: ${summaryDetail(report)}`;
}

export function summaryDetail(report: AnyReport): string {
  const counts = isSuite(report) ? suiteCounts(report) : pairCounts(report);
  const conditions = conditionsOf(report);
  return `${counts}${conditions.length > 0 ? ` (${conditions.join('; ')})` : ''}.`;
}

/** What was compared with what. */
export function subjectOf({ original, candidate }: AnyReport): string {
  return printable(original === null ? candidate : `${original} → ${candidate}`);
}

/** What became of one file of a suite. */
export function fileDetail({ reason, report }: FileResult): string {
  return printable([reason, report && pairCounts(report)].filter(Boolean).join('; '));
}

export function pageTitle({ page, pairing, original_page }: PageResult): string {
  return `Page ${page}${pairing === 'inserted' || original_page === null ? ' of the candidate' : ''}`;
}

/** `SSIM=0.999420  blur=0.999910  p01=0.986200  min=0.978100  bad= 0.000%`, then the shift if there is one. */
export function describeScores(result: PageResult): string {
  const score = (value: number | null): string => value?.toFixed(6) ?? 'n/a'.padEnd(8);
  const signed = (pixels: number): string => (pixels < 0 ? `${pixels}` : `+${pixels}`);
  const bad = result.local_bad_fraction === null ? 'n/a' : `${(result.local_bad_fraction * 100).toFixed(3)}%`;
  return [
    `SSIM=${score(result.ssim)}`,
    `blur=${score(result.ssim_blur)}`,
    `p01=${score(result.local_p01)}`,
    `min=${score(result.local_min)}`,
    `bad=${bad.padStart(7)}`,
    ...(result.shift_x || result.shift_y ? [`shift=${signed(result.shift_x)},${signed(result.shift_y)}`] : []),
  ].join('  ');
}

function pairCounts({ passed, results, summary, page_counts, problems, structure_changes, shard }: Report): string {
  const differing = results.length - summary.passed_pages - summary.error_pages;
  const outOf = (count: number): string => (results.length === 1 ? '1 page' : `${count} of ${results.length} pages`);
  const identical = summary.identical_pages > 0 ? `, ${summary.identical_pages} identical` : '';
  const isPageless = page_counts.candidate === 0 && (shard?.index ?? 1) === 1;
  const nothingFound = isPageless ? 'structure alike' : 'no pages compared';
  const parts = [
    // Chosen pages can pass whatever the page counts.
    !passed &&
      page_counts.original !== page_counts.candidate &&
      `${plural(page_counts.original, 'page')} became ${page_counts.candidate}`,
    differing > 0 && `${outOf(differing)} ${differing === 1 ? 'differs' : 'differ'}`,
    summary.error_pages > 0 && `${outOf(summary.error_pages)} could not be compared`,
    passed && results.length > 0 && `${plural(results.length, 'page')} alike${identical}`,
    ...countChanges(structure_changes),
  ];
  return (
    parts.filter(Boolean).join(', ') ||
    (passed ? nothingFound : `${plural(problems.length, 'problem')} with the whole document`)
  );
}

function suiteCounts({ summary, files }: SuiteReport): string {
  const parts = [
    `${summary.passed_files} passed`,
    summary.failed_files > 0 && `${summary.failed_files} failed`,
    summary.error_files > 0 && `${summary.error_files} could not be compared`,
    summary.skipped_files > 0 && `${summary.skipped_files} skipped`,
  ];
  const events = FILE_EVENTS.flatMap((wanted) => {
    const { length } = files.filter(({ event }) => event === wanted);
    return length > 0 ? `${length} ${wanted === 'crashed' ? 'crashed or hung' : wanted}` : [];
  });
  const counts = `${plural(summary.files, 'file')}, ${parts.filter(Boolean).join(', ')}`;
  return events.length > 0 ? `${counts}; ${events.join(', ')}` : counts;
}

/** A config file can give each file of a suite its own rule and checks. */
function conditionsOf(report: AnyReport): string[] {
  const all = filesOf(report).flatMap((file) => file.report?.parameters ?? []);
  const seen = all.filter(({ checks }) => checks.includes('pixels'));
  const rules = [...new Set(seen.map(({ rule }) => rule))];
  const unseen = all.length - seen.length;
  return [
    rules.length > 0 && `rule: ${rules.join(', ')}`,
    unseen > 0 && `appearance was not checked${seen.length > 0 ? ` in ${plural(unseen, 'file')}` : ''}`,
    report.shard && `shard ${report.shard.index}/${report.shard.count}`,
  ].filter((condition) => typeof condition === 'string');
}
