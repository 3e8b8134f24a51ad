import type { PageResult, Report, Unjudged } from '../../model/report.js';
import { SIDES } from '../../model/sides.js';
import { type AnyReport, type FileResult, filesOf, isSuite } from '../../model/suite.js';

/** The notes of a failed page that leave nothing of it unknown. Any other may. */
const HARMLESS =
  /^(Poppler says of the \w+, without harm|marks moved by up to|the text has \d+ change|a font that is not)/;

/** How much a run left out, as with `--pages`, `--max-pages` or `--fail-fast`. */
export function unjudgedOf(report: AnyReport): Unjudged {
  return {
    files: isSuite(report) ? (report.unjudged?.files ?? releasedCount(report.notes)) : 0,
    pages: filesOf(report).reduce((sum, file) => sum + (file.report ? unjudgedPages(file.report) : 0), 0),
  };
}

export function unjudgedPages({ results, page_counts, parameters }: Report): number {
  if (!parameters.checks.some((check) => check === 'text' || check === 'pixels')) return 0;
  return Math.max(
    ...SIDES.map((side) => page_counts[side] - results.filter((result) => result[`${side}_page`] !== null).length),
  );
}

/** Whether its changes are all that there is to know of a file, so that to accept them is to accept it. */
export function isApprovable({ verdict, event, report }: FileResult): boolean {
  if (verdict !== 'FAIL') return false;
  if (!report) return event === 'added' || event === 'removed';
  const hidesMore = ({ verdict, notes }: PageResult): boolean =>
    verdict === 'FAIL' ? !notes.every((note) => HARMLESS.test(note)) : verdict !== 'PASS';
  return unjudgedPages(report) === 0 && !report.results.some(hidesMore) && report.problems.every(({ level }) => level);
}

/** The reports of version 0.1.0 have only a note of the files that they did not reach. */
function releasedCount(notes: string[]): number {
  return Number(/^Stopped at the first failure, with (\d+) files? to go/m.exec(notes.join('\n'))?.[1] ?? 0);
}
