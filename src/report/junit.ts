import XmlBuilder from 'fast-xml-builder';
import { printable } from '../model/printable.js';
import type { PageResult } from '../model/report.js';
import { type AnyReport, type FileResult, filesOf, isSuite } from '../model/suite.js';
import {
  describeFinding,
  describeFindings,
  documentSections,
  type Finding,
  ONE_LINE,
  pageFindings,
} from './findings.js';
import { describeScores, fileDetail, pageTitle, summaryLine } from './summary.js';
import { unjudgedLines } from './unjudged.js';

interface TestCase {
  name: string;
  outcome: 'passed' | 'failure' | 'error' | 'skipped';
  /** The check that failed. */
  type: string | null;
  /** The first is the message. */
  lines: string[];
}

const MOST_FINDINGS = 200;
const ROOM = { changes: 20, characters: 300 };
const OUTCOMES = { PASS: 'passed', FAIL: 'failure', 'FAIL(size)': 'failure', ERROR: 'error', SKIP: 'skipped' } as const;

/** A test suite for each file, with a test case for each page, and one for what no page accounts for. */
export function renderJunit(report: AnyReport): string {
  const suites = filesOf(report).map((file) => ({
    name: printable(file.name),
    cases: casesOf(file),
    output: file.report ? [summaryLine(file.report), ...documentLines(file)] : [],
  }));
  const runNotes = [...unjudgedLines(report), ...(isSuite(report) ? report.notes.map(printable) : [])];
  const builder = new XmlBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    format: true,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  return builder.build({
    '?xml': { '@version': '1.0', '@encoding': 'UTF-8' },
    testsuites: {
      '@name': 'pdf-perceptual-compare',
      ...countsOf(suites.flatMap(({ cases }) => cases)),
      testsuite: suites.map(({ name, cases, output }, index) => ({
        '@name': name,
        ...countsOf(cases),
        testcase: cases.map((testCase) => caseElement(testCase, name)),
        // JUnit has no place for a whole run's output.
        'system-out': [...output, ...(index === 0 ? runNotes : [])].join('\n'),
      })),
    },
  });
}

function casesOf(file: FileResult): TestCase[] {
  const pages = file.report?.results.map(pageCase) ?? [];
  const problems = file.report?.problems ?? [];
  const outcome = OUTCOMES[file.verdict];
  const accounted = pages.some((page) => page.outcome === outcome);
  if (accounted && problems.length === 0) return pages;
  const onlyUnknowns = problems.length > 0 && problems.every(({ level }) => level === null);
  const messages = problems.map(({ message }) => printable(message));
  const document: TestCase = {
    name: 'Document',
    outcome: onlyUnknowns ? 'error' : outcome,
    type: problems.find(({ level }) => level)?.level ?? file.level,
    lines: [messages[0] ?? fileDetail(file), ...documentLines(file)],
  };
  return [document, ...pages];
}

function pageCase(result: PageResult): TestCase {
  const findings = pageFindings(result);
  const message = findings.slice(0, 1).map((finding) => describeFinding(finding, ONE_LINE));
  return {
    name: pageTitle(result),
    outcome: OUTCOMES[result.verdict],
    type: result.level,
    lines: [...message, ...describeAll(findings.slice(1)), `${result.verdict}  ${describeScores(result)}`],
  };
}

function documentLines({ report }: FileResult): string[] {
  const sections = report ? documentSections(report) : [];
  return sections.flatMap(({ heading, findings }) => [`${heading}:`, ...describeAll(findings)]);
}

function describeAll(findings: Finding[]): string[] {
  return describeFindings(findings, MOST_FINDINGS, ROOM);
}

function caseElement({ name, outcome, type, lines }: TestCase, file: string): object {
  // Jenkins takes all before a class name's last dot for a package.
  const attributes = { '@name': name, '@classname': file.replaceAll('.', '_') };
  const text = lines.join('\n');
  if (outcome === 'passed') return { ...attributes, 'system-out': text };
  if (outcome === 'skipped') return { ...attributes, skipped: { '@message': lines[0] } };
  return { ...attributes, [outcome]: { '@message': lines[0], '@type': type ?? outcome, '#text': text } };
}

function countsOf(cases: TestCase[]): Record<string, number> {
  const count = (wanted: TestCase['outcome']): number => cases.filter(({ outcome }) => outcome === wanted).length;
  return {
    '@tests': cases.length,
    '@failures': count('failure'),
    '@errors': count('error'),
    '@skipped': count('skipped'),
  };
}
