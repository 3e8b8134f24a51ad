import { afterAll, expect, type RunnerTask, type RunnerTestCase } from 'vitest';
import { sweep } from './client.js';
import {
  countIn,
  fromSnapshotState,
  matchersFor,
  mistake,
  type RunningTest,
  type SnapshotMatchers,
  type SnapshotState,
  usedIn,
} from './matcher.js';

export type { PdfSnapshotOptions } from './matcher.js';

declare module 'vitest' {
  // Vitest's releases differ in the type parameters; leaving them out agrees with all.
  interface Matchers extends SnapshotMatchers {}
}

interface Context {
  task?: RunnerTestCase;
  snapshotState?: SnapshotState;
}

const attempts = new WeakMap<RunnerTestCase, Map<string, number>>();

expect.extend(matchersFor(runningTest));

afterAll(async () => {
  const file = currentTask()?.file;
  const { snapshotState } = expect.getState() as unknown as Context;
  if (!file || !snapshotState) return;
  const tasks = tasksIn(file);
  if (tasks.some(({ result }) => result?.state === 'fail')) return;
  const project = file.projectName || undefined;
  const open = tasks.filter((task) => !isGroup(task) && (project || !ranToItsEnd(task)));
  const census = { file: file.filepath, used: [...usedIn(file)], project };
  await sweep(
    { ...census, open: open.map((task) => titlesOf(task).join(' ')) },
    snapshotState._updateSnapshot === 'all',
  );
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
    used: usedIn(task.file),
  };
}

/** Vitest 3 does not hand matchers their test, and knows only which one started last. */
function currentTest(): RunnerTestCase | undefined {
  const current = currentTask();
  if (current?.concurrent) throw mistake('needs Vitest 4.1 or later in concurrent tests');
  return current?.type === 'test' ? current : undefined;
}

function currentTask(): RunnerTask | undefined {
  return (globalThis as { __vitest_worker__?: { current?: RunnerTask } }).__vitest_worker__?.current;
}

function tasksIn(task: RunnerTask): RunnerTask[] {
  return task.type === 'suite' ? task.tasks.flatMap((child) => [child, ...tasksIn(child)]) : [];
}

function isGroup(task: RunnerTask): boolean {
  return task.type === 'suite' && task.tasks.length > 0;
}

function ranToItsEnd(task: RunnerTask): boolean {
  return task.type === 'test' && task.result?.state === 'pass' && !task.fails;
}

/** Tests and suites that share a title are told apart by their order in the file. */
function titlesOf(task: RunnerTask): string[] {
  const twin = (task.suite ?? task.file).tasks.filter(({ name }) => name === task.name).indexOf(task);
  return [...(task.suite ? titlesOf(task.suite) : []), twin > 0 ? `${task.name} #${twin + 1}` : task.name];
}
