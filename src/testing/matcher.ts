import { join } from 'node:path';
import { CompareError } from '../model/errors.js';
import type { OptionValues } from '../model/options.js';
import { match } from './client.js';
import { type Extension, folderOf, KINDS, stemOf } from './names.js';
import type { SnapshotResult, UpdateMode } from './snapshot.js';

export type PdfSnapshotOptions = OptionValues;

/** A hint names a snapshot within its test, so that it does not depend on the order of the calls. */
export type MatcherArguments = [options?: PdfSnapshotOptions] | [hint: string, options?: PdfSnapshotOptions];

export interface SnapshotMatchers {
  /** Compares a PDF, given as bytes or a path, with its snapshot. Await it. */
  toMatchPdfSnapshot(...args: MatcherArguments): Promise<void>;
  /** Compares a Word file, given as bytes or a path, with its snapshot. Await it. */
  toMatchDocxSnapshot(...args: MatcherArguments): Promise<void>;
}

export interface MatcherResult {
  pass: boolean;
  message(): string;
}

/** What a runner knows of the test that is running. */
export interface RunningTest {
  file: string;
  title: string;
  update: UpdateMode;
  updateFlag: string;
  /** What such a test receives is known to be wrong, so it approves nothing. */
  expectedToFail?: boolean;
  /** Counts this call among those with the same key, from 1, and anew when the test is retried. */
  count(key: string): number;
  /** The snapshot's path, if the runner's settings have a say in it. */
  place?(usual: string): string;
  /** Where the stems of the test file's snapshots are noted, if the runner lets stale ones be found. */
  used?: Set<string>;
  /** Where the runner keeps a test's files, if it has such a place. */
  outputPath?(name: string): string;
  onResult(result: SnapshotResult): void | Promise<void>;
}

/** The part of their snapshot state that Jest and Vitest share. */
export interface SnapshotState extends Record<'added' | 'updated' | 'matched', number> {
  _updateSnapshot: 'none' | 'new' | 'all';
}

type Matcher = (this: { isNot?: boolean }, received: unknown, ...args: MatcherArguments) => Promise<MatcherResult>;

const USED = Symbol.for('pdf-perceptual-compare.used');

/** `toMatchPdfSnapshot` or `toMatchDocxSnapshot`, in any runner. */
export async function runMatcher(
  { isNot }: { isNot?: boolean },
  test: RunningTest | undefined,
  received: unknown,
  args: MatcherArguments,
  extension: Extension,
): Promise<MatcherResult> {
  if (isNot) throw mistake('cannot be used with .not; use comparePdfs to assert a difference', extension);
  if (!test) throw mistake('must be called inside a test', extension);
  const [hint, options = {}] = typeof args[0] === 'string' ? args : [undefined, args[0]];
  const key = hint === undefined ? test.title : `${test.title}: ${hint}`;
  const stem = stemOf(key, test.count(key));
  test.used?.add(stem);
  const usual = join(folderOf(test.file), stem);
  const result = await match(received, {
    snapshot: test.place?.(`${usual}.${extension}`) ?? `${usual}.${extension}`,
    extension,
    leftovers: test.outputPath?.(stem) ?? usual,
    update: test.expectedToFail ? 'none' : test.update,
    approval: `run the tests with ${test.updateFlag}`,
    options: options as PdfSnapshotOptions,
  });
  await test.onResult(result);
  return { pass: result.outcome !== 'unmatched', message: () => ('message' in result ? result.message : '') };
}

/** The matchers for `expect.extend`, in a runner that tells them of their test through `this`. */
export function matchersFor<Context>(
  runningTest: (context: Context) => RunningTest | undefined,
): Record<keyof SnapshotMatchers, Matcher> {
  const matcher = (extension: Extension): Matcher =>
    function (received, ...args) {
      return runMatcher(this, runningTest(this as Context), received, args, extension);
    };
  return { toMatchPdfSnapshot: matcher('pdf'), toMatchDocxSnapshot: matcher('docx') };
}

/** Follows the runner's update flag, and adds to the snapshot counts of its summary. */
export function fromSnapshotState(state: SnapshotState): Pick<RunningTest, 'update' | 'updateFlag' | 'onResult'> {
  return {
    update: ({ none: 'none', new: 'missing', all: 'changed' } as const)[state._updateSnapshot],
    updateFlag: '-u',
    onResult({ outcome }) {
      // A failure that is counted there would fail the run even after a retry has passed.
      if (outcome !== 'unmatched') state[outcome] += 1;
    },
  };
}

export function countIn(counts: Map<string, number>, key: string): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}

/** Kept on an object that the runner has for each test file, so that two copies of this module note in one place. */
export function usedIn(file: object): Set<string> {
  const holder = file as { [USED]?: Set<string> };
  if (!holder[USED]) Object.defineProperty(holder, USED, { value: new Set() });
  return holder[USED] as Set<string>;
}

export function mistake(problem: string, extension: Extension = 'pdf'): CompareError {
  return new CompareError('bad-option', `${KINDS[extension].matcher} ${problem}.`);
}
