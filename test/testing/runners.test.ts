import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { stemOf } from '../../src/testing/names.js';
import { docx, paragraph } from '../docx/build.js';
import { NEW, OLD, stamps, tree } from '../suite/support.js';
import { userProject } from './project.js';

/** The same tests for every runner. PDF names the file that varies, and LATER is set once the tests have been edited. */
const TESTS = `
const { PDF, LATER, RETRY, SHARD, TMPDIR } = process.env;
test('the invoice', async () => {
  await expect(readFileSync(PDF)).toMatchPdfSnapshot();
  await expect(new Blob([readFileSync('old.pdf')])).toMatchPdfSnapshot();
  await expect(createReadStream(PDF)).toMatchPdfSnapshot('cover', { pages: '1' });
});
test('The invoice!', async () => {
  await expect('new.pdf').toMatchPdfSnapshot();
  const negated = await Promise.resolve(expect('old.pdf').not.toMatchPdfSnapshot()).catch((error) => error.message);
  expect(negated).toContain('cannot be used with .not');
});
test('a retry', async () => {
  await expect('old.pdf').toMatchPdfSnapshot();
  if (!RETRY || existsSync(TMPDIR + '/tried')) return;
  writeFileSync(TMPDIR + '/tried', '');
  throw new Error('the first attempt');
});
if (!LATER) test('deleted', () => expect('old.docx').toMatchDocxSnapshot());
(LATER ? test.skip : test)('skipped', () => expect('old.pdf').toMatchPdfSnapshot('with a hint'));
(LATER ? (test.fails ?? test.failing ?? test.fail) : test)('known bad', async () => {
  await expect(LATER ? 'new.pdf' : 'old.pdf').toMatchPdfSnapshot();
});
if (SHARD) test('shard', () => expect('old.pdf').toMatchPdfSnapshot({ config: 'shard.json' }));`;
const ESM = "import { createReadStream, existsSync, readFileSync, writeFileSync } from 'node:fs';";
const CJS = "const { createReadStream, existsSync, readFileSync, writeFileSync } = require('node:fs');";

const RUNNERS = {
  Vitest: {
    command: ['vitest', ['run', '--retry=1', '--testTimeout=60000']],
    flag: '-u',
    only: '-t',
    files: {
      'a.test.mjs': `${ESM} import { expect, test, vi } from 'vitest'; import 'pdf-perceptual-compare/vitest';
        vi.useFakeTimers(); ${TESTS}`,
    },
  },
  Jest: {
    command: ['jest', []],
    flag: '-u',
    only: '-t',
    files: {
      'a.test.js': `${CJS} require('pdf-perceptual-compare/jest'); jest.useFakeTimers(); jest.retryTimes(1);
        jest.setTimeout(60000); ${TESTS}`,
    },
  },
  'Playwright Test': {
    command: ['playwright', ['test', '--retries=1', '--workers=1']],
    flag: '--update-snapshots',
    only: '-g',
    files: { 'a.test.mjs': `${ESM} import { expect, test } from 'pdf-perceptual-compare/playwright'; ${TESTS}` },
  },
};

test.each(Object.entries(RUNNERS))('in %s, snapshots are written, checked, updated and pruned', async (_, runner) => {
  const { cwd, run, prune } = userProject({
    ...runner.files,
    'old.docx': docx(paragraph('Total')),
    'shard.json': '{ "shard": "2/2" }',
  });
  const [program, args] = runner.command;
  const folder = join(cwd, '__pdf_snapshots__', Object.keys(runner.files)[0]);
  const snapshots = () => Object.entries(stamps(folder)).filter(([name]) => /-\d\.(pdf|docx)$/.test(name));

  expect(await run(program, args, { RETRY: '1' })).toMatchObject({ exitCode: 0 });
  const names = tree(folder);
  expect(names.map((name) => name.replace(/-[0-9a-f]{8}-/, ' ')).sort()).toEqual([
    'a-retry 1.pdf',
    'deleted 1.docx',
    'known-bad 1.pdf',
    'skipped-with-a-hint 1.pdf',
    'the-invoice 1.pdf',
    'the-invoice 1.pdf',
    'the-invoice 2.pdf',
    'the-invoice-cover 1.pdf',
  ]);
  const [retried, deleted] = names;

  rmSync(join(folder, retried));
  const before = Object.fromEntries(snapshots());
  const { exitCode, all } = await run(program, args, { CI: 'true', PDF: 'new.pdf' });
  expect(exitCode).toBe(1);
  expect(all).toMatch(/text changed at .*"1238" → "1288"/);
  expect(all).toContain(`${retried} is missing`);
  expect(readFileSync(/Review it in (.*)/.exec(all)[1], 'utf8')).toContain('1288');
  expect(readFileSync(/The received PDF is (.*)/.exec(all)[1])).toEqual(NEW);

  // A run that fails removes nothing, even on update.
  const failed = await run(program, [...args, runner.flag, runner.only, 'shard'], { LATER: '1', SHARD: '1' });
  expect(failed).toMatchObject({ exitCode: 1, all: expect.stringContaining('A snapshot must be compared whole') });
  expect(Object.fromEntries(snapshots())).toEqual(before);

  const gone = join(folder, '../gone.test.js');
  mkdirSync(gone);
  writeFileSync(join(gone, retried), OLD);
  writeFileSync(join(folder, 'mine.pdf'), OLD);
  const listed =
    program === 'playwright'
      ? await prune(['--playwright', '--dry-run'], { LATER: '1' })
      : await run(program, [...args, runner.only, 'a retry'], { LATER: '1' });
  expect(listed.all.match(/(?<=^ {2})\/.*\.(pdf|docx)$/gm).sort()).toEqual([
    join(folder, deleted),
    join(gone, retried),
  ]);
  expect(Object.fromEntries(snapshots())).toMatchObject(before);

  expect(await run(program, [...args, runner.flag], { LATER: '1', PDF: 'new.pdf' })).toMatchObject({ exitCode: 0 });
  if (program === 'playwright') expect(await prune(['--playwright'], { LATER: '1' })).toMatchObject({ exitCode: 0 });
  const left = tree(folder, '..').filter((name) => !/known-bad.*(diff|received)/.test(name));
  expect(left.map((name) => basename(name))).toEqual([...names.filter((name) => name !== deleted), 'mine.pdf'].sort());
  const replaced = snapshots().filter(([name, stamp]) => name in before && before[name] !== stamp);
  expect(replaced.map(([name]) => readFileSync(join(folder, name)))).toEqual([NEW]);
});

test("a project of Vitest removes its own stale snapshots, and not another's", async () => {
  const { cwd, run } = userProject({
    'vitest.config.mjs':
      "export default { test: { projects: ['node', 'node 20'].map((name) => ({ test: { name } })) } }",
    'a.test.mjs': RUNNERS.Vitest.files['a.test.mjs'].replace(
      TESTS,
      "test('kept', () => expect('old.pdf').toMatchPdfSnapshot(), 60000);",
    ),
    '__pdf_snapshots__/a.test.mjs/node-20-kept-00000000-1.pdf': OLD,
    '__pdf_snapshots__/a.test.mjs/node-deleted-00000000-1.pdf': OLD,
    '__pdf_snapshots__/a.test.mjs/other-deleted-00000000-1.pdf': OLD,
  });
  expect(await run('vitest', ['run', '--project=node', '-u'])).toMatchObject({ exitCode: 0 });
  const left = tree(cwd, '__pdf_snapshots__/a.test.mjs').map((name) => name.replace(/-\w{8}-1.pdf/, ''));
  expect(left).toEqual(['node-20-kept', 'node-kept', 'other-deleted']);
});

test('Playwright Test, from CommonJS, follows snapshotPathTemplate and writes missing snapshots in CI if asked', async () => {
  const source = (pdf) => `const { expect, test } = require('pdf-perceptual-compare/playwright');
    test('the invoice', () => expect('${pdf}').toMatchPdfSnapshot());`;
  const { cwd, run } = userProject({
    'playwright.config.cjs': "module.exports = { snapshotPathTemplate: 'approved/{arg}{ext}' };",
    'a.test.cjs': source('old.pdf'),
    'b.test.cjs': source('new.pdf'),
    'c.test.cjs': source('new.pdf'),
    [`__pdf_snapshots__/c.test.cjs/${stemOf('the invoice', 1)}.pdf`]: OLD,
  });
  const { all } = await run('playwright', ['test', '--workers=1', '--update-snapshots=missing'], { CI: '1' });
  expect(all).toMatch(/1 failed\s+c\.test\.cjs.*\s+2 passed/);
  expect(tree(cwd, 'approved')).toHaveLength(2);
});

test('the plain assertion fails a test of node:test', async () => {
  const source = `const { assertPdfSnapshot } = require('pdf-perceptual-compare/assert');
    require('node:test')('the invoice', () => assertPdfSnapshot(process.env.PDF, 'old.pdf'));`;
  const { cwd, run } = userProject({ 'a.test.js': source });
  const env = { PDF: 'new.pdf' };
  expect(await run('node', ['a.test.js'], env)).toMatchObject({ exitCode: 1, all: expect.stringContaining('1288') });
  expect(await run('node', ['a.test.js'], { ...env, UPDATE_SNAPSHOTS: '1' })).toMatchObject({ exitCode: 0 });
  expect(readFileSync(join(cwd, 'old.pdf'))).toEqual(NEW);
});

test('each entry has types, in both module formats', async () => {
  const typed = (imports) => `${imports}
    export async function use(): Promise<void> {
      await expect(new Uint8Array()).toMatchPdfSnapshot('hint', { checks: ['structure'] });
      // @ts-expect-error
      await expect('a.pdf').toMatchPdfSnapshot({ rule: 'lenient' });
    }`;
  const jest = typed("import { expect } from '@jest/globals'; import 'pdf-perceptual-compare/jest';");
  const playwright = typed(`import { expect } from 'pdf-perceptual-compare/playwright';
    import { assertPdfSnapshot } from 'pdf-perceptual-compare/assert';
    // @ts-expect-error
    assertPdfSnapshot('a.pdf', 'b.pdf', { update: 'yes' });`);
  const library = `import { comparePdfs } from 'pdf-perceptual-compare';
    // @ts-expect-error
    comparePdfs('a.pdf', 'b.pdf', { rule: 'lenient' });`;
  const files = {
    'library.cts': library,
    'vitest.mts': typed("import { expect } from 'vitest'; import 'pdf-perceptual-compare/vitest';"),
    ...{ 'jest.cts': jest, 'jest.mts': jest, 'playwright.cts': playwright, 'playwright.mts': playwright },
  };
  const flags = ['--noEmit', '--strict', '--module', 'node16', '--target', 'esnext', '--types', 'node'];
  const { all } = await userProject(files).run('tsc', [...flags, ...Object.keys(files)]);
  // Declarations are checked too, but what is wrong within the runners' own is not ours to mend.
  expect(
    all.split('\n').filter((line) => /^\S/.test(line) && !/^\.\.\/.*node_modules\/(?!.*TS2428)/.test(line)),
  ).toEqual([]);
});
