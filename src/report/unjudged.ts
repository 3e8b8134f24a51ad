import { plural } from '../model/printable.js';
import { type AnyReport, filesOf, isSuite } from '../model/suite.js';
import { unjudgedOf, unjudgedPages } from '../suite/changes/unjudged.js';

/** How much a run left out, as with `--pages`, `--max-pages` or `--fail-fast`. Empty for a whole run. */
export function describeUnjudged(report: AnyReport): string {
  const { files, pages } = unjudgedOf(report);
  const pairs = filesOf(report).flatMap((file) => file.report ?? []);
  const all = pairs.reduce((sum, pair) => sum + pair.results.length, pages);
  const partial = pairs.filter((pair) => unjudgedPages(pair) > 0);
  const where = isSuite(report) ? `, in ${plural(partial.length, 'file')},` : '';
  const sentence = (count: number, of: string): string[] =>
    count > 0 ? [`${count} of ${of} ${count === 1 ? 'was' : 'were'} not judged.`] : [];
  const ofFiles = sentence(files, `${filesOf(report).length + files} files`);
  return [...ofFiles, ...sentence(pages, `${all} pages${where}`)].join(' ');
}

/** For formats that are read line by line. */
export function unjudgedLines(report: AnyReport): string[] {
  const unjudged = describeUnjudged(report);
  return unjudged ? [`Not a whole run: ${unjudged}`] : [];
}
