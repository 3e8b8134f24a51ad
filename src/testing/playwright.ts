import { existsSync } from 'node:fs';
import { basename, relative } from 'node:path';
import { expect as baseExpect, type Expect, type ExpectMatcherState, type TestInfo, test } from '@playwright/test';
import { isCi } from './client.js';
import { countIn, type MatcherArguments, type MatcherResult, type RunningTest, runMatcher } from './matcher.js';
import { type Extension, KINDS, shortHash } from './names.js';
import type { UpdateMode } from './snapshot.js';

export type { PdfSnapshotOptions } from './matcher.js';
export { test };

/** Settings that Playwright does not make public. */
interface Internals {
  _projectInternal?: { snapshotPathTemplate?: string };
  _configInternal?: { configCLIOverrides?: { updateSnapshots?: string } };
}

/** Each attempt at a test has its own TestInfo. */
const attempts = new WeakMap<TestInfo, Map<string, number>>();

/** Playwright's `expect`, with `toMatchPdfSnapshot` and `toMatchDocxSnapshot`. */
export const expect: Expect<{
  toMatchPdfSnapshot: typeof toMatchPdfSnapshot;
  toMatchDocxSnapshot: typeof toMatchDocxSnapshot;
}> = baseExpect.extend({ toMatchPdfSnapshot, toMatchDocxSnapshot });

/** Compares a PDF, given as bytes or a path, with its snapshot. Await it. */
export function toMatchPdfSnapshot(
  this: ExpectMatcherState,
  received: unknown,
  ...args: MatcherArguments
): Promise<MatcherResult> {
  return matchKind('pdf', this, received, args);
}

/** Compares a Word file, given as bytes or a path, with its snapshot. Await it. */
export function toMatchDocxSnapshot(
  this: ExpectMatcherState,
  received: unknown,
  ...args: MatcherArguments
): Promise<MatcherResult> {
  return matchKind('docx', this, received, args);
}

async function matchKind(
  extension: Extension,
  state: ExpectMatcherState,
  received: unknown,
  args: MatcherArguments,
): Promise<MatcherResult> {
  const info = test.info();
  if (info.project.ignoreSnapshots && !state.isNot) return { pass: true, message: () => '' };
  return runMatcher(state, runningTest(info, KINDS[extension].noun), received, args, extension);
}

function runningTest(info: TestInfo, noun: string): RunningTest {
  const counts = attempts.get(info) ?? new Map<string, number>();
  attempts.set(info, counts);
  return {
    file: info.file,
    title: [info.project.name, ...info.titlePath.slice(1)].filter(Boolean).join(' > '),
    update: updateMode(info),
    updateFlag: '--update-snapshots',
    expectedToFail: info.expectedStatus === 'failed',
    count: (key) => countIn(counts, key),
    place: (usual) => place(info, usual),
    outputPath: (name) => info.outputPath(name),
    async onResult(result) {
      if (result.outcome !== 'unmatched' || !result.review) return;
      await info.attach(`${noun} changes`, { path: result.review, contentType: 'text/html' });
      await info.attach(`Received ${noun}`, { path: result.kept });
    },
  };
}

/** Follows `snapshotPathTemplate`, except for a snapshot that was approved at the usual place and has not been moved. */
function place(info: TestInfo & Internals, usual: string): string {
  if (!info._projectInternal?.snapshotPathTemplate) return usual;
  // A template may put the snapshots of all test files in one folder. The mark also keeps `prune` off these.
  const mark = shortHash(relative(info.project.testDir, info.file).replaceAll('\\', '/'));
  const path = info.snapshotPath(basename(usual).replace('.', `-in${mark}.`));
  return existsSync(usual) && !existsSync(path) ? usual : path;
}

/** In CI, a snapshot that one attempt wrote would let the retry pass, so a missing one is written only on request. */
function updateMode({ config: { updateSnapshots, version }, _configInternal }: TestInfo & Internals): UpdateMode {
  if (updateSnapshots === 'all' || updateSnapshots === 'changed') return 'changed';
  if (updateSnapshots === 'none') return 'none';
  // Older releases say "missing" when nothing was asked for.
  const isNew = version.localeCompare('1.66', 'en', { numeric: true }) >= 0;
  const asked = isNew ? updateSnapshots : _configInternal?.configCLIOverrides?.updateSnapshots;
  return asked === 'missing' || !isCi() ? 'missing' : 'none';
}
