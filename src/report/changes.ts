import { plural, printable, quote } from '../model/printable.js';
import type { Change } from '../model/report.js';
import { type AnyReport, filesOf, isSuite } from '../model/suite.js';
import { type Found, findChanges, pageCount } from '../suite/changes/changes.js';
import { spellRanges } from './findings.js';

const NAMED = { files: 3, pages: 6 };
/** A list that is cut still ends with this many of the commonest changes. */
const COMMONEST = 5;

/** The changes, if more than one page failed: those of one page are its findings. */
export function listedChanges(report: AnyReport): Found[] {
  const failed = filesOf(report)
    .filter(({ verdict }) => verdict === 'FAIL' || verdict === 'ERROR')
    .map((file) => Math.max(1, file.report?.results.filter(({ verdict }) => verdict !== 'PASS').length ?? 0));
  return failed.reduce((sum, pages) => sum + pages, 0) > 1 ? findChanges(report) : [];
}

/** At most `most` changes, with a count in place of those between the rarest and the commonest. */
export function describeChanges(changes: Change[], most: number, describe: (change: Change) => string): string[] {
  if (changes.length <= most) return changes.map(describe);
  const [rarest, commonest] = [changes.slice(0, most - COMMONEST), changes.slice(-COMMONEST)];
  return [...rarest.map(describe), `… and ${changes.length - most} more`, ...commonest.map(describe)];
}

/** `60 files` in a suite, and `3 pages` in a pair. */
export function describeReach(change: Change, report: AnyReport): string {
  if (isSuite(report)) return plural(change.files.length, 'file');
  return pageCount(change) > 0 ? plural(pageCount(change), 'page') : 'document';
}

/** ` in report-37.pdf, page 1`, for a change that is rare enough. */
export function describeWhere({ kind, files }: Change, report: AnyReport, isQuoted = false): string {
  if (files.length > NAMED.files) return '';
  const pages = files.length === 1 ? (files[0]?.pages ?? []) : [];
  const ranges = spellRanges(pages);
  const on = ranges && ranges.split(',').length <= NAMED.pages ? `${pages[1] ? 'pages' : 'page'} ${ranges}` : '';
  if (!isSuite(report)) return on && ` on ${on}`;
  return `${kind === 'file' ? ':' : ' in'} ${files.map(({ name }) => (isQuoted ? quote(name) : printable(name))).join(', ')}${on && `, ${on}`}`;
}
