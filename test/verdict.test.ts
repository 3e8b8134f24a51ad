import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CHECKS } from '../src/model/options.js';
import { exitStatus } from '../src/model/report.js';
import { summarise, verdictOf } from '../src/verdict.js';

const NAMES = ['pages', 'text', 'pixels', 'damage'];
const RUNS = { seed: 1, numRuns: 3000 };
const few = (thing) =>
  fc.oneof({ weight: 4, arbitrary: fc.constant([]) }, { weight: 1, arbitrary: fc.array(thing, { maxLength: 2 }) });
const finding = fc.record(
  { level: fc.constantFrom(...CHECKS), resized: fc.boolean(), reason: fc.string() },
  { requiredKeys: ['level'] },
);
const checkResult = fc.record({ findings: few(finding), unknowns: few(fc.string()), notes: fc.array(fc.string()) });
const page = fc.record({
  results: fc.record(Object.fromEntries(NAMES.map((name) => [name, fc.option(checkResult, { nil: undefined })]))),
  required: fc.subarray(NAMES),
});

const ran = ({ results }) => Object.values(results).filter(Boolean);
const hasFinding = (each) => ran(each).some(({ findings }) => findings.length > 0);
const sawAll = (each) =>
  each.required.every((name) => each.results[name]) && ran(each).every(({ unknowns }) => unknowns.length === 0);

test('a page passes only if every check saw everything and found nothing, and no unknown goes untold', () => {
  const seen = new Set();
  fc.assert(
    fc.property(page, (each) => {
      const { verdict, reason, notes } = verdictOf(each.results, each.required);
      seen.add(verdict);
      expect(verdict.replace('(size)', '')).toBe(hasFinding(each) ? 'FAIL' : sawAll(each) ? 'PASS' : 'ERROR');
      expect([reason, ...notes]).toEqual(expect.arrayContaining(ran(each).flatMap(({ unknowns }) => unknowns)));
    }),
    RUNS,
  );
  expect(seen.size).toBe(4);
});

test('a document passes only if all its pages do and it has no problem, and a difference outranks an unknown', () => {
  const problem = fc.record({ level: fc.constantFrom(null, ...CHECKS), message: fc.string() });
  fc.assert(
    fc.property(fc.array(page, { maxLength: 3 }), few(problem), (pages, problems) => {
      const status = exitStatus(
        summarise(
          pages.map(({ results, required }) => verdictOf(results, required)),
          problems,
        ),
      );
      const differs = pages.some(hasFinding) || problems.some(({ level }) => level !== null);
      expect(status).toBe(differs ? 1 : pages.every(sawAll) && problems.length === 0 ? 0 : 2);
    }),
    RUNS,
  );
});
