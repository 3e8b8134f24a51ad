import { expect as baseExpect, type Expect, type ExpectMatcherState, type TestInfo, test } from '@playwright/test';
import { isCi } from './client.js';
import { countIn, type MatcherArguments, type MatcherResult, type RunningTest, runMatcher } from './matcher.js';
import type { UpdateMode } from './snapshot.js';

export type { PdfSnapshotOptions } from './matcher.js';
export { test };

/** Each attempt at a test has its own TestInfo. */
const attempts = new WeakMap<TestInfo, Map<string, number>>();

/** Playwright's `expect`, with `toMatchPdfSnapshot`. */
export const expect: Expect<{ toMatchPdfSnapshot: typeof toMatchPdfSnapshot }> = baseExpect.extend({
  toMatchPdfSnapshot,
});

/** Compares a PDF, given as bytes or a path, with its snapshot. Await it. */
export async function toMatchPdfSnapshot(
  this: ExpectMatcherState,
  received: unknown,
  ...args: MatcherArguments
): Promise<MatcherResult> {
  const info = test.info();
  if (info.project.ignoreSnapshots && !this.isNot) return { pass: true, message: () => '' };
  return runMatcher(this, runningTest(info), received, args);
}

function runningTest(info: TestInfo): RunningTest {
  const counts = attempts.get(info) ?? new Map<string, number>();
  attempts.set(info, counts);
  return {
    file: info.file,
    title: [info.project.name, ...info.titlePath.slice(1)].filter(Boolean).join(' > '),
    update: updateMode(info),
    updateFlag: '--update-snapshots',
    expectedToFail: info.expectedStatus === 'failed',
    count: (key) => countIn(counts, key),
    outputPath: (name) => info.outputPath(name),
    async onResult(result) {
      if ('review' in result) await info.attach('PDF changes', { path: result.review, contentType: 'text/html' });
    },
  };
}

/** In CI, a snapshot that one attempt wrote would let the retry pass. */
function updateMode({ config: { updateSnapshots } }: TestInfo): UpdateMode {
  if (updateSnapshots === 'all' || updateSnapshots === 'changed') return 'changed';
  return updateSnapshots === 'none' || isCi() ? 'none' : 'missing';
}
