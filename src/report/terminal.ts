import kleur from 'kleur';
import { printable } from '../model/printable.js';
import type { PageResult, Report } from '../model/report.js';
import { type AnyReport, type FileResult, isSuite } from '../model/suite.js';
import { changeIdsOf } from '../suite/changes/changes.js';
import { describeChanges, describeReach, describeWhere, listedChanges } from './changes.js';
import { describeFindings, documentSections, type Finding, ONE_LINE, ownFindings, UNLIMITED } from './findings.js';
import { describeScores, fileDetail, summaryLine } from './summary.js';
import { unjudgedLines } from './unjudged.js';

export interface TerminalStyle {
  /** Failed lines are red. */
  colour: boolean;
  /** Failures only. */
  quiet: boolean;
  /** Nothing is cut. */
  verbose?: boolean;
}

const MOST_PER_PAGE = { problem: 2, change: 8, note: 4, mask: 3 } as const;
const MOST_PER_SECTION = 25;
const MOST_PAGES_PER_FILE = 10;
/** With its heading and the summary, the list fits a screen of 24 lines. */
const MOST_CHANGES = 18;

/** A page's line and its explanations. With its `report`, they leave out what the lines of the whole document say. */
export function pageLines(result: PageResult, style: TerminalStyle, report?: Report): string[] {
  const passed = result.verdict === 'PASS';
  if (passed && style.quiet) return [];
  const line = `${String(result.page).padStart(4)}  ${result.verdict.padEnd(10)} ${describeScores(result)}`;
  const findings = ownFindings(result, report);
  const explanations = Object.entries(MOST_PER_PAGE).flatMap(([tone, most]) =>
    describeAll(
      findings.filter((finding) => finding.tone === tone),
      most,
      style,
    ),
  );
  return [paint(line, !passed, style), ...indent(explanations, 6)];
}

/** Gives the lines of a suite's files in turn. A file with no change that is new gets only its own line. */
export function filePrinter(style: TerminalStyle): (file: FileResult) => string[] {
  const told = new Set<string>();
  return (file) => {
    const ids = file.verdict === 'FAIL' && file.report && !style.verbose ? changeIdsOf(file) : [];
    const isRepeated = ids.length > 0 && ids.every((id) => told.has(id));
    for (const id of ids) told.add(id);
    return fileLines(file, style, isRepeated);
  };
}

/** A suite's line for one file, with what did not pass below it. Skipped files are listed even when quiet. */
export function fileLines(file: FileResult, style: TerminalStyle, isRepeated = false): string[] {
  if (file.verdict === 'PASS' && style.quiet) return [];
  const detail = fileDetail(file);
  const line = `${file.verdict.padEnd(5)}  ${printable(file.name)}${detail && `: ${detail}`}${isRepeated ? ', as above' : ''}`;
  const below = file.report && !isRepeated ? failureLines(file.report, style) : [];
  return [paint(line, file.verdict === 'FAIL' || file.verdict === 'ERROR', style), ...indent(below, 4)];
}

/** What did not pass in a pair. Of many pages, only those with changed words are all listed. */
export function failureLines(report: Report, style: TerminalStyle): string[] {
  const failed = report.results.filter(({ verdict }) => verdict !== 'PASS');
  const shown = failed.filter(
    (result, index) =>
      style.verbose || index < MOST_PAGES_PER_FILE || ownFindings(result, report).some(({ isEdit }) => isEdit),
  );
  const hidden = failed.length - shown.length;
  return [
    ...documentLines(report, style),
    ...shown.flatMap((result) => pageLines(result, style, report)),
    ...(hidden > 0 ? [`… and ${hidden} more that did not pass`] : []),
  ];
}

/**
 * What follows the lines of the pages or files. The last line is the summary. `held` are the pages that were not
 * printed yet, since the changes across the document explain them.
 */
export function closingLines(report: AnyReport, style: TerminalStyle, held: PageResult[] = []): string[] {
  if (report.passed && style.quiet) return [];
  const lines = isSuite(report)
    ? report.notes.map(printable)
    : [...documentLines(report, style), ...held.flatMap((result) => pageLines(result, style, report))];
  return [
    ...lines,
    ...changeLines(report, style),
    ...unjudgedLines(report),
    paint(summaryLine(report), !report.passed, style),
  ];
}

/** A whole report at once. */
export function reportLines(report: AnyReport, style: TerminalStyle): string[] {
  if (isSuite(report)) return [...report.files.flatMap(filePrinter(style)), ...closingLines(report, style)];
  const first = report.results.findIndex(awaitsDocument);
  const early = first < 0 ? report.results : report.results.slice(0, first);
  return [
    ...early.flatMap((result) => pageLines(result, style)),
    ...closingLines(report, style, report.results.slice(early.length)),
  ];
}

/** Whether a page, and those after it, are printed after the changes across the document. */
export function awaitsDocument({ in_flow, verdict }: PageResult): boolean {
  return in_flow === true && verdict !== 'PASS';
}

function changeLines(report: AnyReport, { verbose }: TerminalStyle): string[] {
  const changes = listedChanges(report);
  if (changes.length === 0) return [];
  const lines = describeChanges(changes, verbose ? Infinity : MOST_CHANGES, (change) => {
    const reach = describeReach(change, report).replace(/^\d+/, (count) => count.padStart(4));
    return `${change.id} ${reach.padEnd(10)}  ${change.summary}${describeWhere(change, report)}`;
  });
  return ['Changes, rarest first:', ...indent(lines, 2)];
}

function documentLines(report: Report, style: TerminalStyle): string[] {
  return documentSections(report).flatMap(({ heading, findings }) => [
    `${heading}:`,
    ...indent(describeAll(findings, MOST_PER_SECTION, style), 2),
  ]);
}

function describeAll(findings: Finding[], most: number, { verbose }: TerminalStyle): string[] {
  return verbose ? describeFindings(findings, Infinity, UNLIMITED) : describeFindings(findings, most, ONE_LINE);
}

function indent(lines: string[], spaces: number): string[] {
  return lines.map((line) => ' '.repeat(spaces) + line);
}

function paint(line: string, failed: boolean, { colour }: TerminalStyle): string {
  if (!failed || !colour) return line;
  kleur.enabled = true;
  return kleur.red(line);
}
