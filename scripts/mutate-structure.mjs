// Usage: node scripts/mutate-structure.mjs FOLDER (needs qpdf and a build)
// For each tagged PDF in the folder: harmless rewrites must keep its snapshot, and every mutation must be found.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { comparePdfs } from '../dist/lib/index.mjs';
import { mutationsOf } from './structure/mutations.mjs';
import { qpdf, REWRITES } from './structure/rewrites.mjs';

const CLI = fileURLToPath(new URL('../dist/lib/cli.js', import.meta.url));

const folder = process.argv[2];
const names = folder ? readdirSync(folder, { recursive: true }).filter((name) => /\.pdf$/i.test(name)) : [];
if (names.length === 0) {
  console.error('Name a folder that holds tagged PDFs: node scripts/mutate-structure.mjs FOLDER');
  process.exit(2);
}

const tally = new Map();
const folderOfTrials = mkdtempSync(join(tmpdir(), 'mutations-'));
process.on('exit', () => rmSync(folderOfTrials, { recursive: true }));
for (const name of names.sort()) {
  const file = resolve(folder, name);
  for (const [trial, isRight] of [
    ...tryRewrites(file, folderOfTrials),
    ...(await tryMutations(file, folderOfTrials)),
  ]) {
    const { right = 0, tried = 0 } = tally.get(trial) ?? {};
    tally.set(trial, { right: right + Number(isRight), tried: tried + 1 });
    if (isRight) continue;
    console.log(`WRONG  ${name}: ${trial}`);
    process.exitCode = 1;
  }
}
for (const [trial, { right, tried }] of tally) console.log(`${`${right}/${tried}`.padStart(9)}  ${trial}`);

function tryRewrites(file, scratch) {
  const snapshot = (path) => execFileSync(process.execPath, [CLI, 'snapshot', path], { maxBuffer: 2 ** 30 });
  const [expected, rewritten] = [snapshot(file), join(scratch, 'rewritten.pdf')];
  return Object.entries(REWRITES).map(([name, rewrite]) => {
    rewrite(file, rewritten);
    return [`equal after ${name}`, snapshot(rewritten).equals(expected)];
  });
}

/** Each mutation is applied to the middle one of the places where it fits. */
async function tryMutations(file, scratch) {
  const json = qpdf('--json=2', '--json-key=qpdf', file);
  const [update, mutant] = [join(scratch, 'update.json'), join(scratch, 'mutant.pdf')];
  const outcomes = [];
  for (const index of mutationsOf(JSON.parse(json).qpdf[1]).keys()) {
    const document = JSON.parse(json);
    const objects = document.qpdf[1];
    const { name, targets, edit, found } = mutationsOf(objects)[index];
    if (targets.length === 0) continue;
    edit(targets[targets.length >> 1]);
    // Streams are left as they are: the JSON lacks their data.
    for (const [key, object] of Object.entries(objects)) if (object.stream) delete objects[key];
    writeFileSync(update, JSON.stringify(document));
    qpdf(`--update-from-json=${update}`, file, mutant);
    const report = await comparePdfs(file, mutant, { checks: ['structure'] });
    const isFound = report.structure_changes.some(({ section, kind, accessibility }) =>
      found.includes(`${section} ${kind}${accessibility ? ', flagged' : ''}`),
    );
    outcomes.push([`found: ${name}`, isFound && report.level === 'structure']);
  }
  return outcomes;
}
