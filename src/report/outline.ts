import { groupBy } from '../model/groups.js';
import { printable, quote } from '../model/printable.js';
import type { PageResult, Report } from '../model/report.js';
import { type AnyReport, type FileResult, isSuite } from '../model/suite.js';
import { describeFindings, documentSections, type Finding, ownFindings, type Room, spellRanges } from './findings.js';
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
  const describe = (findings: Finding[]): string[] => describeFindings(findings, mostItems, room);

  const pairEntries = (pair: Report, depth: Entry['depth']): Entry[] => {
    const sections = documentSections(pair).map(({ heading, findings }) => ({
      title: heading,
      items: describe(findings),
    }));
    const pages = pair.results.map((result) => ({ result, items: describe(ownFindings(result, pair)) }));
    const failed = pages.filter(({ result }) => result.verdict !== 'PASS');
    const remarked = pages.filter(({ result, items }) => result.verdict === 'PASS' && items.length > 0);
    const failures = failed.map(({ result, items }) => ({ title: pageHeading(result), items }));
    return [...sections, ...failures, ...joinAlike(remarked)].map((entry) => ({ ...entry, depth }));
  };
  if (!isSuite(report)) return pairEntries(report, 0);

  const fileEntries = (file: FileResult): Entry[] => {
    const below = file.report ? pairEntries(file.report, 1) : [];
    if (file.verdict === 'PASS' && (file.event ?? 'unchanged') === 'unchanged' && below.length === 0) return [];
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

/** A mask or a note about noise is often on every page that passed, and is worth one entry. */
function joinAlike(passed: { result: PageResult; items: string[] }[]): Omit<Entry, 'depth'>[] {
  return [...groupBy(passed, ({ items }) => items.join('\n')).values()].map((alike) => {
    const pages = alike.map(({ result }) => result.page);
    return {
      title: `${pages.length === 1 ? 'Page' : 'Pages'} ${spellRanges(pages)}: PASS`,
      items: alike[0]?.items ?? [],
    };
  });
}
