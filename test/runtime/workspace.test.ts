import { EventEmitter, once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withWorkspace } from '../../src/runtime/workspace.js';
import { SAMPLES } from '../support/documents.js';
import { ROOT, scratch } from '../support/run.js';
import { runShell } from '../support/shell.js';

function runHost(script, mostFiles) {
  const host = `import { comparePdfs } from ${JSON.stringify(join(ROOT, 'dist/lib/index.mjs'))};\n${script}`;
  return runShell(`ulimit -n ${mostFiles}; '${process.execPath}' host.mjs`, {
    cwd: scratch({ ...SAMPLES, 'host.mjs': host }),
  });
}

test('calls at once share one limit on work, and so on open files', async () => {
  const script = `const all = await Promise.all(Array.from({ length: 80 }, () => comparePdfs('a.pdf', 'b.pdf', { jobs: 2 })));
    console.log(all.filter(({ level }) => level === 'text').length);`;
  expect(await runHost(script, 64 + 8 * availableParallelism())).toMatchObject({
    stdout: '80',
    stderr: '',
  });
});

test('a spawn that fails is an error of its call, and the next call works', async () => {
  const script = `import { closeSync, openSync } from 'node:fs';
    await comparePdfs('a.pdf', 'b.pdf');
    const held = [];
    try { for (;;) held.push(openSync('a.pdf')); } catch { closeSync(held.pop()); closeSync(held.pop()); }
    console.log(await comparePdfs('a.pdf', 'b.pdf').catch(({ code }) => code));
    for (const each of held) closeSync(each);
    console.log((await comparePdfs('a.pdf', 'b.pdf')).level);`;
  expect(await runHost(script, 256)).toMatchObject({ exitCode: 0, stdout: 'poppler-failed\ntext' });
});

test('a call that waits for its turn can be aborted', async () => {
  const held = new EventEmitter();
  const released = once(held, 'release');
  const busy = Array.from({ length: 2000 }, () => withWorkspace({}, () => released));
  const stop = new AbortController();
  const waiting = withWorkspace(stop, async () => 'ran');
  stop.abort('stopped');
  await expect(waiting).rejects.toBe('stopped');
  held.emit('release');
  await Promise.all(busy);
});
