import type { Check } from './options.js';
import type { Region, TextChange } from './report.js';

/** A difference that a check has proven. */
export interface Finding {
  level: Check;
  /** The pages differ in size. */
  resized?: boolean;
  reason?: string;
  region?: Region;
  words?: TextChange;
}

/** What one check made of its evidence. It has seen everything only if it has no unknowns. */
export interface CheckResult {
  findings: Finding[];
  unknowns: string[];
  notes: string[];
  /** Changed words that are no difference. */
  excused?: TextChange[];
}

export const NOTHING_FOUND: CheckResult = { findings: [], unknowns: [], notes: [] };
