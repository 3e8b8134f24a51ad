import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { watchMemory } from './memory.mjs';

/**
 * Times a group's rows in turn with their baseline, so that a busy moment weighs on both alike.
 * A row has `commands`, which run at once in the folder that the group's `prepare()` returns.
 * A `selfTimed` row prints its own seconds, a `slow` one runs only once, and a short one takes several `turns`.
 */
export async function measureGroup({ prepare, baseline, rows }, runs) {
  const folder = prepare();
  const all = [...(baseline ? [baseline] : []), ...rows].map((row) => ({ ...row, samples: [] }));
  for (const row of all) await row.prepare?.(folder);
  for (let round = 0; round < runs; round++) {
    for (const row of all.filter(({ slow }) => round === 0 || !slow)) {
      for (let turn = 0; turn < (row.turns ?? 1); turn++) row.samples.push(await measure(row, folder));
    }
  }
  return { baseline: baseline && all[0], rows: all };
}

async function measure(row, cwd) {
  const start = performance.now();
  const stdio = ['ignore', row.selfTimed ? 'pipe' : 'ignore', 'pipe'];
  const children = row.commands.map(([file, ...args]) => spawn(file, args, { cwd, stdio }));
  const stopWatching = watchMemory(children.map((child) => child.pid));
  const endings = await Promise.all(children.map(ending));
  const seconds = (performance.now() - start) / 1000;
  const bytes = stopWatching();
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
