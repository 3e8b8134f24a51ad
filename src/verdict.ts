import type { CheckResult } from './model/findings.js';
import { CHECKS, type Check } from './model/options.js';
import type { PageResult, Problem, Report } from './model/report.js';

export type PageCheck = 'pages' | 'text' | 'pixels' | 'damage';

/** A finding outranks an unknown, and a page passes only if every required check ran and has neither. */
export function verdictOf(
  results: Partial<Record<PageCheck, CheckResult>>,
  required: PageCheck[],
): Pick<PageResult, 'verdict' | 'level' | 'reason' | 'notes'> {
  const all = Object.values(results).filter((result) => result !== undefined);
  const findings = all.flatMap((result) => result.findings);
  const unknowns = all.flatMap((result) => result.unknowns);
  const notes = all.flatMap((result) => result.notes);
  const level = firstLevel(findings);
  const first = findings.find((finding) => finding.level === level);
  if (first) {
    return {
      verdict: first.resized ? 'FAIL(size)' : 'FAIL',
      level,
      reason: first.reason ?? null,
      notes: [...unknowns, ...notes],
    };
  }
  const skipped = required.filter((check) => !results[check]).map((check) => `the ${check} check did not run`);
  const [reason = null, ...others] = [...unknowns, ...skipped];
  return { verdict: reason === null ? 'PASS' : 'ERROR', level, reason, notes: [...others, ...notes] };
}

/** The fields of a report that follow from its pages and problems. */
export function summarise(results: PageResult[], problems: Problem[]): Pick<Report, 'passed' | 'level' | 'summary'> {
  const passed = results.filter((result) => result.verdict === 'PASS');
  const failed = results.length - passed.length + problems.length;
  return {
    passed: failed === 0,
    level: firstLevel([...problems, ...results]),
    summary: {
      identical_pages: passed.filter((result) => result.identical).length,
      passed_pages: passed.length,
      failed_pages: failed,
      error_pages: results.filter((result) => result.verdict === 'ERROR').length,
    },
  };
}

export function firstLevel(parts: { level: Check | null }[]): Check | null {
  return CHECKS.find((check) => parts.some((part) => part.level === check)) ?? null;
}
