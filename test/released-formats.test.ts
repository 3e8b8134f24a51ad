import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tree, verdicts } from './suite/support.js';
import { readJson } from './support/documents.js';
import { RELEASED } from './support/released.js';
import { runCli, scratch } from './support/run.js';

/** A copy of the released files, and a way to run a command line among them. */
function released() {
  const cwd = scratch();
  cpSync(RELEASED, cwd, { recursive: true });
  const run = (line) => runCli(line.split(' '), { cwd });
  const report = async (line) => {
    const { exitCode, stderr } = await run(`${line} --json r.json`);
    expect(stderr).toBe('');
    return { exitCode, ...readJson(cwd, 'r.json') };
  };
  return { cwd, run, report };
}

test.each([
  ['pdf', '.', ['letter.pdf', 'vector/shapes.pdf']],
  ['structure', '.', ['letter.pdf', 'vector/shapes.pdf']],
  ['png', 'vector', ['shapes.pdf']],
])('a %s baseline passes the approved files, needs no update, and fails changed ones', async (store, below, names) => {
  const { report } = released();
  const outcome = async (command, corpus) => {
    const result = await report(`baseline ${command} ${corpus}/${below} --baseline baselines/${store}`);
    return [result.exitCode, verdicts(result)];
  };
  const all = (verdict) => Object.fromEntries(names.map((name) => [name, verdict]));
  expect(await outcome('check', 'approved')).toEqual([0, all('PASS')]);
  expect(await outcome('check', 'changed')).toEqual([1, all('FAIL')]);
  expect(await outcome('update', 'approved')).toEqual([0, all('PASS unchanged')]);
});

test('a PNG baseline finds the change on the page with /UserUnit 2, and only that', async () => {
  const { files } = await released().report('baseline check changed/vector --baseline baselines/png');
  expect(files[0].report.results.map(({ verdict }) => verdict)).toEqual(['PASS', 'FAIL']);
});

test('a manifest passes the approved files, and names changed ones', async () => {
  const { run } = released();
  expect((await run('manifest verify approved --manifest manifest.json')).exitCode).toBe(0);
  expect(await run('manifest verify changed --manifest manifest.json')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/changed +letter.pdf.*changed +vector\/shapes.pdf/s),
  });
});

test('a config file gives its options and overrides', async () => {
  const { report } = released();
  expect((await report('approved approved --config compare.json')).exitCode).toBe(0);
  const { exitCode, files } = await report('approved changed --config compare.json');
  expect(exitCode).toBe(1);
  expect(files[0].report).toMatchObject({
    parameters: { dpi: 72 },
    results: [{ verdict: 'PASS' }, { verdict: 'FAIL' }],
  });
});

test.each(['pair', 'suite'])('the shards of a %s merge into the whole report, with their images', async (kind) => {
  const { cwd, report } = released();
  const shards = [1, 2].map((index) => `shards/${kind}-${index}.json`);
  const merged = await report(`merge ${shards.join(' ')} --html r.html --diff-pdf r.pdf`);
  expect(merged).toMatchObject({ exitCode: 1, ...readJson(cwd, `outputs/${kind}.json`) });
  const html = readFileSync(join(cwd, 'r.html'), 'utf8');
  for (const shard of shards) {
    const first = readJson(cwd, shard);
    const { images } = (first.files?.[0].report ?? first).results.find(({ verdict }) => verdict === 'FAIL');
    expect(html).toContain(readFileSync(join(cwd, 'shards', images.original), 'base64'));
  }
});

test('a run takes the place of the released reports and images, and leaves none that is stale', async () => {
  const { cwd, run } = released();
  const reports =
    '--html outputs/pair.html --junit outputs/pair.xml --markdown outputs/pair.md --diff-pdf outputs/pair.pdf';
  const images = '--save-failures outputs/images --keep-rendered outputs/images';
  const { exitCode } = await run(`approved/letter.pdf none.pdf --json outputs/pair.json ${reports} ${images}`);
  expect([exitCode, tree(cwd, 'outputs')]).toEqual([2, ['suite.json']]);

  cpSync(RELEASED, cwd, { recursive: true });
  const line = `approved/letter.pdf changed/letter.pdf --shard 1/1 --json shards/pair-1.json ${reports} ${images}`;
  expect(await run(line)).toMatchObject({ exitCode: 1, stderr: '' });
  expect(tree(cwd, 'outputs')).toEqual(tree(RELEASED, 'outputs'));
});
