import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  checkBaseline,
  compareFolders,
  comparePdfs,
  mergeReports,
  sweep,
  updateBaseline,
} from 'pdf-perceptual-compare';
import { expect, test } from 'vitest';
import { cards, SAMPLES } from '../support/documents.js';
import { runCli, scratch } from '../support/run.js';
import { NEW, OLD } from './support.js';

const FILES = {
  ...SAMPLES,
  'longer.pdf': cards('Invoice', 'Total 1288', 'Thank you', 'Terms'),
  ...{ 'x/1.pdf': OLD, 'x/2.pdf': OLD, 'x/3.pdf': OLD, 'x/gone.pdf': OLD },
  ...{ 'y/1.pdf': NEW, 'y/2.pdf': 'junk', 'y/3.pdf': NEW },
};
const FORMATS = ['json', 'html', 'junit', 'markdown', 'diff-pdf'];

/** Runs every shard, and gives the paths of their reports. */
async function runShards(count, run) {
  const folder = scratch();
  const paths = Array.from({ length: count }, (_, index) => join(folder, `${index + 1}.json`));
  for (const [index, json] of paths.entries()) await run({ shard: `${index + 1}/${count}`, json });
  return paths;
}

test.each([
  ['two files', comparePdfs, ['a.pdf', 'b.pdf']],
  ['two folders', compareFolders, ['x', 'y']],
])('for %s, merged shards give the output of one run in every format', async (_, compare, names) => {
  const cwd = scratch(FILES);
  const inputs = names.map((name) => join(cwd, name));
  // Four shards, so that one gets nothing.
  const shards = await runShards(4, (options) => compare(...inputs, options));
  const outputOf = async (args) => {
    const { exitCode, stdout } = await runCli([...args, ...FORMATS.flatMap((name) => [`--${name}`, name])], { cwd });
    return [exitCode, stdout, ...FORMATS.map((name) => readFileSync(join(cwd, name), 'latin1'))];
  };
  const whole = await outputOf(inputs);
  expect(whole[0]).toBe(1);
  expect(await outputOf(['merge', ...shards.reverse()])).toEqual(whole);
});

test.each([
  ['unequal page counts', 'short.pdf', {}],
  ['structure changes', 'b.pdf', { checks: ['pages', 'pixels', 'structure'] }],
  ['matched pages', 'longer.pdf', { matchPages: true }],
  [
    'masks that match in one shard, or in none',
    'b.pdf',
    { ignoreText: ['12.8', 'absent'], ignore: ['3:0,0,9,9', '9:0,0,9,9'] },
  ],
])('%s count as in one run', async (_, candidate, options) => {
  const cwd = scratch(FILES);
  const compare = (more) => comparePdfs(join(cwd, 'a.pdf'), join(cwd, candidate), { ...options, ...more });
  expect(await mergeReports(await runShards(3, compare))).toEqual(await compare());
});

test('a shard with only skipped files passes, but a whole run does not', async () => {
  const cwd = scratch({ 'docs/junk.pdf': 'junk' });
  const run = (command) => (options) => command(join(cwd, 'docs'), { baseline: join(cwd, 'b'), ...options });
  await runShards(2, async (options) => expect((await run(updateBaseline)(options)).passed).toBe(true));
  const merged = await mergeReports(await runShards(2, run(checkBaseline)));
  expect(merged).toMatchObject({ passed: false, notes: ['Every file was skipped, so nothing was checked.'] });
  expect(merged).toEqual(await run(checkBaseline)());
});

test('missing, repeated and mismatched shards are refused', async () => {
  const cwd = scratch(FILES);
  const swept = (folder, count, more) =>
    runShards(count, (options) => sweep(join(cwd, folder), { ...options, ...more }));
  const [one, two] = await swept('x', 2);
  const refusal = (...paths) => mergeReports(paths).catch((error) => error.message);
  expect(await refusal(one)).toContain('1 shard missing (2/2)');
  expect(await refusal(one, two, two)).toContain('shard 2/2 is repeated');
  expect(await refusal(one, (await swept('x', 3))[1])).toContain('different numbers of shards');
  expect(await refusal(one, (await swept('y', 2))[1])).toContain('different options or files');
  expect(await refusal(one, (await swept('x', 2, { maxPages: 1 }))[1])).toContain('different options or files');

  const paired = (more) => runShards(2, (options) => comparePdfs(OLD, OLD, { ...options, ...more }));
  const [first] = await paired();
  expect(await refusal(first, two)).toContain('different commands');
  expect(await refusal(first, (await paired({ pages: '1' }))[1])).toContain('different options or files');
  await comparePdfs(OLD, OLD, { json: join(cwd, 'whole.json') });
  expect(await refusal(join(cwd, 'whole.json'))).toContain('is not the report of a shard');
});
