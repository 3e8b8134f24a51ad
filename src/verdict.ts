import { CHECKS, type Check } from './model/options.js';
import type { PageResult, Problem, Report } from './model/report.js';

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
