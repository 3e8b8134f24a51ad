import { expect, type RunnerTask, type RunnerTestCase } from 'vitest';
import {
  countIn,
  fromSnapshotState,
  type MatcherArguments,
  mistake,
  type RunningTest,
  runMatcher,
  type SnapshotState,
} from './matcher.js';

export type { PdfSnapshotOptions } from './matcher.js';

declare module 'vitest' {
  // biome-ignore lint/suspicious/noExplicitAny: the parameter must be declared as Vitest declares it
  interface Matchers<T = any> {
    /** Compares a PDF, given as bytes or a path, with its snapshot. Await it. */
    toMatchPdfSnapshot(...args: MatcherArguments): Promise<void>;
  }
}

interface Context {
  task?: RunnerTestCase;
  snapshotState?: SnapshotState;
}

const attempts = new WeakMap<RunnerTestCase, Map<string, number>>();

expect.extend({
  toMatchPdfSnapshot(received: unknown, ...args: MatcherArguments) {
    return runMatcher(this, runningTest(this as unknown as Context), received, args);
  },
});

function runningTest({ task = currentTest(), snapshotState }: Context): RunningTest | undefined {
  if (!task || !snapshotState) return undefined;
  const counts = attempts.get(task) ?? new Map<string, number>();
  attempts.set(task, counts);
  const attempt = `${task.result?.repeatCount} ${task.result?.retryCount}`;
  return {
    file: task.file.filepath,
    title: [task.file.projectName, ...titlesOf(task)].filter(Boolean).join(' > '),
    count: (key) => countIn(counts, `${attempt} ${key}`),
    ...fromSnapshotState(snapshotState),
    expectedToFail: task.fails,
  };
}

/** Vitest 3 does not hand matchers their test, and knows only which one started last. */
function currentTest(): RunnerTestCase | undefined {
  const current = (globalThis as { __vitest_worker__?: { current?: RunnerTask } }).__vitest_worker__?.current;
  if (current?.concurrent) throw mistake('needs Vitest 4.1 or later in concurrent tests');
  return current?.type === 'test' ? current : undefined;
}

/** Tests and suites that share a title are told apart by their order in the file. */
function titlesOf(task: RunnerTask): string[] {
  const twin = (task.suite ?? task.file).tasks.filter(({ name }) => name === task.name).indexOf(task);
  return [...(task.suite ? titlesOf(task.suite) : []), twin > 0 ? `${task.name} #${twin + 1}` : task.name];
}
