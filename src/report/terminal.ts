import kleur from 'kleur';
import { printable } from '../model/printable.js';
import type { PageResult, Report } from '../model/report.js';
import { type AnyReport, type FileResult, isSuite } from '../model/suite.js';
import { describeFinding, documentSections, type Finding, firstFew, ONE_LINE, pageFindings } from './findings.js';
import { describeScores, fileDetail, summaryLine } from './summary.js';

export interface TerminalStyle {
  /** Failed lines are red. */
  colour: boolean;
  /** Failures only. */
  quiet: boolean;
}

const MOST_PER_PAGE = { problem: 2, change: 8, note: 4, mask: 3 } as const;
const MOST_PER_SECTION = 25;
const MOST_PAGES_PER_FILE = 10;

/** A page's line and its explanations. */
export function pageLines(result: PageResult, style: TerminalStyle): string[] {
  const passed = result.verdict === 'PASS';
  if (passed && style.quiet) return [];
  const line = `${String(result.page).padStart(4)}  ${result.verdict.padEnd(10)} ${describeScores(result)}`;
  const findings = pageFindings(result);
  const explanations = Object.entries(MOST_PER_PAGE).flatMap(([tone, most]) =>
    describeAll(
      findings.filter((finding) => finding.tone === tone),
      most,
    ),
  );
  return [paint(line, !passed, style), ...indent(explanations, 6)];
}

/** A suite's line for one file, with what did not pass below it. Skipped files are listed even when quiet. */
export function fileLines(file: FileResult, style: TerminalStyle): string[] {
  if (file.verdict === 'PASS' && style.quiet) return [];
  const detail = fileDetail(file);
  const line = `${file.verdict.padEnd(5)}  ${printable(file.name)}${detail && `: ${detail}`}`;
  const failed = file.report?.results.filter(({ verdict }) => verdict !== 'PASS') ?? [];
  const hidden = failed.length - MOST_PAGES_PER_FILE;
  const below = [
    ...failed.slice(0, MOST_PAGES_PER_FILE).flatMap((result) => pageLines(result, style)),
    ...(hidden > 0 ? [`… and ${hidden} more that did not pass`] : []),
    ...(file.report ? documentLines(file.report) : []),
  ];
  return [paint(line, file.verdict === 'FAIL' || file.verdict === 'ERROR', style), ...indent(below, 4)];
}

/** What follows the lines of the pages or files. The last line is the summary. */
export function closingLines(report: AnyReport, style: TerminalStyle): string[] {
  if (report.passed && style.quiet) return [];
  const lines = isSuite(report) ? report.notes.map(printable) : documentLines(report);
  return [...lines, paint(summaryLine(report), !report.passed, style)];
}

/** A whole report at once. */
export function reportLines(report: AnyReport, style: TerminalStyle): string[] {
  const body = isSuite(report)
    ? report.files.flatMap((file) => fileLines(file, style))
    : report.results.flatMap((result) => pageLines(result, style));
  return [...body, ...closingLines(report, style)];
}

function documentLines(report: Report): string[] {
  return documentSections(report).flatMap(({ heading, findings }) => [
    `${heading}:`,
    ...indent(describeAll(findings, MOST_PER_SECTION), 2),
  ]);
}

function describeAll(findings: Finding[], most: number): string[] {
  return firstFew(findings, most, (finding) => describeFinding(finding, ONE_LINE));
}

function indent(lines: string[], spaces: number): string[] {
  return lines.map((line) => ' '.repeat(spaces) + line);
}

function paint(line: string, failed: boolean, { colour }: TerminalStyle): string {
  if (!failed || !colour) return line;
  kleur.enabled = true;
  return kleur.red(line);
}
