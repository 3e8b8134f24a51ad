import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { watchMemory } from './memory.mjs';

/**
 * Times a group's rows in turn with their baseline, so that a busy moment weighs on both alike.
 * A row has `commands`, which run at once in the folder that the group's `prepare()` returns.
 * A `selfTimed` row prints its own seconds, and a `slow` one runs only once. A group of short rows takes several
 * `turns` in each round.
 */
export async function measureGroup({ prepare, baseline, rows, turns = 1 }, runs) {
  const folder = prepare();
  const all = [...(baseline ? [baseline] : []), ...rows].map((row) => ({ ...row, samples: [] }));
  for (const row of all) await row.prepare?.(folder);
  for (const row of all) {
    // Watching memory takes time from the command, so it gets a run of its own, which also warms the caches.
    const watched = await measure(row, folder, true);
    row.bytes = watched.bytes;
    if (row.output) row.outputBytes = statSync(join(folder, row.output)).size;
    if (row.slow) row.samples.push(watched);
  }
  for (let round = 0; round < runs * turns; round++) {
    for (const row of all.filter(({ slow }) => !slow)) row.samples.push(await measure(row, folder, false));
  }
  return { baseline: baseline && all[0], rows: all };
}

async function measure(row, cwd, watched) {
  const start = performance.now();
  const stdio = ['ignore', row.selfTimed ? 'pipe' : 'ignore', 'pipe'];
  const children = row.commands.map(([file, ...args]) => spawn(file, args, { cwd, stdio }));
  const stopWatching = watched ? watchMemory(children.map((child) => child.pid)) : undefined;
  const endings = await Promise.all(children.map(ending));
  const seconds = (performance.now() - start) / 1000;
  const bytes = stopWatching?.();
  const statuses = row.statuses ?? [0];
  const wrong = endings.find(({ status }) => !statuses.includes(status));
  if (wrong) console.error(`${row.name}: exit status ${wrong.status}, not ${statuses.join(' or ')}\n${wrong.stderr}`);
  if (wrong) process.exitCode = 1;
  return { seconds: row.selfTimed ? Number(endings[0].stdout) : seconds, bytes, wrongStatus: wrong?.status };
}

async function ending(child) {
  const [[code, signal], stdout, stderr] = await Promise.all([
    once(child, 'close'),
    child.stdout && text(child.stdout),
    text(child.stderr),
  ]);
  return { status: code ?? signal, stdout, stderr };
}
