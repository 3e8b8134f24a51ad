import { plural } from '../../model/printable.js';
import type { Report } from '../../model/report.js';
import { SIDES } from '../../model/sides.js';
import { type AnyReport, isSuite } from '../../model/suite.js';
import { filesOf } from '../summary.js';

/** How much a run left out, as with `--pages`, `--max-pages` or `--fail-fast`. Empty for a whole run. */
export function describeUnjudged(report: AnyReport): string {
  const pairs = filesOf(report).flatMap((file) => file.report ?? []);
  const partial = pairs.filter((pair) => unjudgedPages(pair) > 0);
  const left = partial.reduce((sum, pair) => sum + unjudgedPages(pair), 0);
  const all = pairs.reduce((sum, pair) => sum + pair.results.length, left);
  const where = isSuite(report) ? `, in ${plural(partial.length, 'file')},` : '';
  const stopped = isSuite(report) ? report.notes.filter((note) => note.startsWith('Stopped')) : [];
  const pages = left > 0 ? [`${left} of ${all} pages${where} ${left === 1 ? 'was' : 'were'} not judged.`] : [];
  return [...stopped, ...pages].join(' ');
}

function unjudgedPages({ results, page_counts, parameters }: Report): number {
  if (!parameters.checks.some((check) => check === 'text' || check === 'pixels')) return 0;
  return Math.max(
    ...SIDES.map((side) => page_counts[side] - results.filter((result) => result[`${side}_page`] !== null).length),
  );
}
