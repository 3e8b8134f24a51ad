import { printable, quote } from '../model/printable.js';
import type { PageResult, Report } from '../model/report.js';
import { type AnyReport, type FileResult, isSuite } from '../model/suite.js';
import { describeFinding, documentSections, type Finding, firstFew, pageFindings, type Room } from './findings.js';
import { fileDetail, pageTitle } from './summary.js';

/** A titled list of printable sentences, in which outside text stands in quotes. */
export interface Entry {
  title: string;
  items: string[];
  /** In a suite, a file's pages and sections lie one below it. */
  depth: 0 | 1;
}

/** Everything that a report has to say, most urgent first, for formats that may have to stop early. */
export function outline(report: AnyReport, mostItems: number, room: Room): Entry[] {
  const describe = (findings: Finding[]): string[] =>
    firstFew(findings, mostItems, (finding) => describeFinding(finding, room));

  const pairEntries = (pair: Report, depth: Entry['depth']): Entry[] => {
    const sections = documentSections(pair).map(({ heading, findings }) => ({ title: heading, findings }));
    const pages = (passed: boolean): typeof sections =>
      pair.results
        .filter(({ verdict }) => (verdict === 'PASS') === passed)
        .map((result) => ({ title: pageHeading(result), findings: pageFindings(result) }))
        .filter(({ findings }) => !passed || findings.length > 0);
    return [...sections, ...pages(false), ...pages(true)].map(({ title, findings }) => ({
      title,
      items: describe(findings),
      depth,
    }));
  };
  if (!isSuite(report)) return pairEntries(report, 0);

  const fileEntries = (file: FileResult): Entry[] => {
    const below = file.report ? pairEntries(file.report, 1) : [];
    if (file.verdict === 'PASS' && file.reason === null && below.length === 0) return [];
    return [
      { title: `${file.verdict} ${quote(file.name)}`, items: [fileDetail(file)].filter(Boolean), depth: 0 },
      ...below,
    ];
  };
  const notes: Entry[] =
    report.notes.length > 0 ? [{ title: 'Notes', items: report.notes.map(printable), depth: 0 }] : [];
  return [...notes, ...byUrgency(report.files).flatMap(fileEntries)];
}

export function byUrgency(files: FileResult[]): FileResult[] {
  return ['FAIL', 'ERROR', 'SKIP', 'PASS'].flatMap((wanted) => files.filter(({ verdict }) => verdict === wanted));
}

export function pageHeading(result: PageResult): string {
  return `${pageTitle(result)}: ${result.verdict}`;
}
