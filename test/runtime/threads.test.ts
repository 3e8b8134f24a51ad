import { join, relative } from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { Thread, ThreadPool } from '../../src/runtime/threads.js';
import { ROOT, scratch } from '../support/run.js';

const SCRIPT = `
  import { threadId } from 'node:worker_threads';
  import { CompareError } from './src/model/errors.js';
  import { serve } from './src/runtime/threads.js';
  export { Thread } from './src/runtime/threads.js';
  let count = 0;
  serve({
    id: () => threadId,
    count: async (step) => (count += step),
    refuse() { throw new CompareError('damaged-file', 'Damaged.'); },
    spin() { for (;;); },
    exit: () => process.exit(1),
    hoard() { for (const all = []; ; ) all.push(Array(1e5).fill(0.5)); },
  });`;

/** Builds the script as a package of its own, and gives its entry name as seen from this one. */
async function buildWorker() {
  const folder = scratch({ 'package.json': '{ "type": "module" }' });
  const outfile = join(folder, 'dist/lib/worker.js');
  await build({
    stdin: { contents: SCRIPT, resolveDir: ROOT },
    bundle: true,
    format: 'esm',
    platform: 'node',
    outfile,
  });
  return { outfile, entry: relative(join(ROOT, 'dist/lib'), outfile).replace(/\.js$/, '') };
}

test('calls on one thread run in turn and share its state', async () => {
  const thread = new Thread((await buildWorker()).entry);
  thread.start();
  thread.tell('count', [100]);
  expect(await Promise.all([1, 2, 3].map((step) => thread.call('count', [step])))).toEqual([101, 103, 106]);
});

test('an error keeps its code and message, and the worker its state', async () => {
  const thread = new Thread((await buildWorker()).entry);
  await thread.call('count', [1]);
  const refusal = { name: 'CompareError', code: 'damaged-file', message: 'Damaged.' };
  await expect(thread.call('refuse', [])).rejects.toMatchObject(refusal);
  expect(await thread.call('count', [1])).toBe(2);
});

test.each([
  ['hangs', 'spin', 0.2, 'timeout'],
  ['exits', 'exit', 60, 'crash'],
  ['runs out of memory', 'hoard', 60, 'crash'],
])('a worker that %s fails that call only', async (_, name, timeoutSeconds, reason) => {
  const thread = new Thread((await buildWorker()).entry, { maxOldGenerationSizeMb: 32 });
  const [failing, next] = [thread.call(name, [], { timeoutSeconds }), thread.call('count', [1])];
  await expect(failing).rejects.toMatchObject({ name: 'ThreadError', reason });
  expect(await next).toBe(1);
});

test('an abort rejects running and queued calls, and frees the thread', async () => {
  const thread = new Thread((await buildWorker()).entry);
  const stop = new AbortController();
  await thread.call('id', []);
  const calls = [thread.call('spin', [], stop), thread.call('count', [5], stop)];
  setTimeout(() => stop.abort('stopped'), 20);
  expect(await Promise.allSettled(calls)).toEqual(Array(2).fill({ status: 'rejected', reason: 'stopped' }));
  expect(await thread.call('count', [1])).toBe(1);
});

test('a pool starts a worker only when the others are busy, and no more than its size', async () => {
  const pool = new ThreadPool((await buildWorker()).entry, 2);
  expect(await pool.call('id', [])).toBe(await pool.call('id', []));
  expect(new Set(await Promise.all(Array.from({ length: 6 }, () => pool.call('id', [])))).size).toBe(2);
  const held = pool.hold();
  expect(await pool.call('id', [])).not.toBe(await held.thread.call('id', []));
});

test('a worker runs under the flags of any host, and lets it exit', async () => {
  const { outfile } = await buildWorker();
  const script = `import { Thread } from ${JSON.stringify(outfile)}; console.log(await new Thread('worker').call('count', [7]));`;
  const env = { NODE_OPTIONS: '--input-type=module' };
  const { stdout } = await execa(process.execPath, ['--input-type=module', '-e', script], { env });
  expect(stdout).toBe('7');
});
