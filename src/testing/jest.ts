import { afterAll, expect } from '@jest/globals';
import { endThread, sweep } from './client.js';
import {
  countIn,
  fromSnapshotState,
  matchersFor,
  type RunningTest,
  type SnapshotMatchers,
  type SnapshotState,
  usedIn,
} from './matcher.js';

export type { PdfSnapshotOptions } from './matcher.js';

// The first is for the `expect` of @jest/globals, the second for that of @types/jest.
declare module 'expect' {
  interface Matchers<R extends void | Promise<void>, T = unknown> extends SnapshotMatchers {}
}
declare global {
  namespace jest {
    interface Matchers<R> extends SnapshotMatchers {}
  }
}

interface Context {
  testPath?: string;
  currentTestName?: string;
  currentConcurrentTestName?(): string | undefined;
  currentTestIdentity?(): object | undefined;
  /** `test.failing`. */
  testFailing?: boolean;
  snapshotState: SnapshotState & {
    _counters: Map<string, number>;
    _bumpCounter?(key: string, test: object | undefined): number;
  };
}

/** A test or a describe block, as jest-circus keeps it. */
interface Entry {
  name: string;
  children?: Entry[];
  status?: string | null;
  errors?: unknown[];
  failing?: boolean;
}

expect.extend(matchersFor(runningTest));

afterAll(() => sweepFile().finally(endThread));

async function sweepFile(): Promise<void> {
  const { testPath: file, snapshotState: state } = expect.getState() as unknown as Context;
  const tests = allTests();
  if (file === undefined || tests.length === 0 || tests.some(({ errors }) => errors?.length)) return;
  const open = tests.filter(({ status, failing }) => status !== 'done' || failing).map(({ name }) => name);
  await sweep({ file, used: [...usedIn(state)], open }, state._updateSnapshot === 'all');
}

/** With their full titles. */
function allTests(): Entry[] {
  const below = (entries: Entry[], prefix: string): Entry[] =>
    entries.flatMap((entry) => {
      const name = `${prefix} ${entry.name}`;
      return entry.children?.length ? below(entry.children, name) : [{ ...entry, name }];
    });
  return below(circusState()?.rootDescribeBlock.children ?? [], '');
}

/** Jest has no public list of a file's tests. Another runner than jest-circus has none at all. */
function circusState(): { rootDescribeBlock: Entry; currentlyRunningTest?: Entry | null } | undefined {
  const key = Object.getOwnPropertySymbols(globalThis).find(({ description }) => description === 'JEST_STATE_SYMBOL');
  return key && Reflect.get(globalThis, key);
}

function runningTest(context: Context): RunningTest | undefined {
  const { testPath: file, snapshotState: state } = context;
  const title = context.currentConcurrentTestName?.() ?? context.currentTestName;
  if (file === undefined || title === undefined) return undefined;
  return {
    file,
    title,
    // Jest winds its own counters back before a retry; newer releases do so only for those that a test has bumped.
    count: (key) =>
      state._bumpCounter?.(`pdf\n${key}`, context.currentTestIdentity?.()) ?? countIn(state._counters, `pdf\n${key}`),
    ...fromSnapshotState(state),
    expectedToFail: context.testFailing ?? circusState()?.currentlyRunningTest?.failing,
    used: usedIn(state),
  };
}
