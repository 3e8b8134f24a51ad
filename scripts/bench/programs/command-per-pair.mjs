// Runs a command on every 20th pair of two folders, one after another, and prints the seconds that all would take.
import assert from 'node:assert';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

const [file, ...args] = process.argv.slice(2);
const names = readdirSync('original');
const sample = names.filter((_, index) => index % 20 === 0);

const start = performance.now();
for (const name of sample) {
  const { status } = spawnSync(file, [...args, `original/${name}`, `candidate/${name}`], { stdio: 'ignore' });
  assert(status === 0 || status === 1);
}
console.log(((performance.now() - start) / 1000) * (names.length / sample.length));
