import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NEW, stamps, tree } from '../suite/support.js';
import { userProject } from './project.js';

/** The same tests for every runner. PDF names the file that varies; the last test passes only when it is retried. */
const TESTS = `
test('the invoice', async () => {
  await expect(readFileSync(process.env.PDF)).toMatchPdfSnapshot();
  await expect('old.pdf').toMatchPdfSnapshot();
  await expect(process.env.PDF).toMatchPdfSnapshot('cover', { pages: '1' });
});
test('The invoice!', async () => {
  await expect('new.pdf').toMatchPdfSnapshot();
  const negated = await Promise.resolve(expect('old.pdf').not.toMatchPdfSnapshot()).catch((error) => error.message);
  expect(negated).toContain('cannot be used with .not');
});
test('a retry', async () => {
  await expect('old.pdf').toMatchPdfSnapshot();
  const tried = process.env.TMPDIR + '/tried';
  if (!process.env.RETRY || existsSync(tried)) return;
  writeFileSync(tried, '');
  throw new Error('the first attempt');
});`;
const ESM = "import { existsSync, readFileSync, writeFileSync } from 'node:fs';";
const CJS = "const { existsSync, readFileSync, writeFileSync } = require('node:fs');";

const RUNNERS = {
  Vitest: {
    failing: 'test.fails',
    command: ['vitest', ['run', '--retry=1', '--testTimeout=60000']],
    flag: '-u',
    files: {
      'a.test.mjs': `${ESM} import { expect, test, vi } from 'vitest'; import 'pdf-perceptual-compare/vitest';
        vi.useFakeTimers(); ${TESTS}`,
    },
  },
  Jest: {
    failing: 'test.failing',
    command: ['jest', []],
    flag: '-u',
    files: {
      'a.test.js': `${CJS} require('pdf-perceptual-compare/jest'); jest.useFakeTimers(); jest.retryTimes(1);
        jest.setTimeout(60000); ${TESTS}`,
    },
  },
  'Playwright Test': {
    failing: 'test.fail',
    command: ['playwright', ['test', '--retries=1', '--workers=1']],
    flag: '--update-snapshots',
    files: { 'a.test.mjs': `${ESM} import { expect, test } from 'pdf-perceptual-compare/playwright'; ${TESTS}` },
  },
};

test.each(Object.entries(RUNNERS))('in %s, snapshots are written, checked and updated', async (_, runner) => {
  const { cwd, run } = userProject(runner.files);
  const [program, args] = runner.command;
  const folder = join(cwd, '__pdf_snapshots__', Object.keys(runner.files)[0]);

  expect(await run(program, args, { RETRY: '1' })).toMatchObject({ exitCode: 0 });
  const names = tree(folder);
  expect(names.map((name) => name.replace(/-[0-9a-f]{8}-/, ' ')).sort()).toEqual([
    'a-retry 1.pdf',
    'the-invoice 1.pdf',
    'the-invoice 1.pdf',
    'the-invoice 2.pdf',
    'the-invoice-cover 1.pdf',
  ]);

  rmSync(join(folder, names[0]));
  const before = stamps(folder);
  const { exitCode, all } = await run(program, args, { CI: 'true', PDF: 'new.pdf' });
  expect(exitCode).toBe(1);
  expect(all).toMatch(/text changed at .*"1238" → "1288"/);
  expect(all).toContain(`${names[0]} is missing`);
  expect(readFileSync(/Review it in (.*)/.exec(all)[1], 'utf8')).toContain('1288');
  expect(stamps(folder)).toMatchObject(before);

  expect(await run(program, [...args, runner.flag], { PDF: 'new.pdf' })).toMatchObject({ exitCode: 0 });
  const after = stamps(folder);
  const replaced = Object.keys(before).filter((name) => before[name] !== after[name]);
  expect(Object.keys(after)).toEqual(names);
  expect(replaced.map((name) => readFileSync(join(folder, name)))).toEqual([NEW]);
});

/** A project with `tests` in place of the usual ones. */
function projectWith(runner, tests, files = {}) {
  const [[name, source]] = Object.entries(runner.files);
  const { cwd, run } = userProject({ [name]: source.replace(TESTS, tests), ...files });
  const [program, args] = runner.command;
  return { folder: join(cwd, '__pdf_snapshots__', name), run: (flags, env) => run(program, [...args, ...flags], env) };
}

test.each(Object.entries(RUNNERS))('in %s, a test that is expected to fail approves nothing', async (_, runner) => {
  const { folder, run } = projectWith(
    runner,
    `(process.env.BROKEN ? ${runner.failing} : test)('the invoice', async () => {
      await expect(process.env.PDF).toMatchPdfSnapshot();
    });`,
  );
  await run([]);
  const before = stamps(folder);
  expect(Object.keys(before)).toHaveLength(1);
  expect(await run([runner.flag], { BROKEN: '1', PDF: 'new.pdf' })).toMatchObject({ exitCode: 0 });
  expect(stamps(folder)).toMatchObject(before);
});

test.each(Object.entries(RUNNERS))('in %s, a shard is refused, also from a config file', async (_, runner) => {
  const { run } = projectWith(
    runner,
    `test('by option', () => expect('old.pdf').toMatchPdfSnapshot({ shard: '2/2' }));
    test('by file', () => expect('old.pdf').toMatchPdfSnapshot({ config: 'c.json' }));`,
    { 'c.json': '{ "shard": "2/2" }' },
  );
  const { all } = await run([runner.flag]);
  expect(all).toContain('A snapshot must be compared whole');
  expect(all).toContain('2 failed');
});

test('Playwright Test can also require the matcher from CommonJS', async () => {
  const source = `${CJS} const { expect, test } = require('pdf-perceptual-compare/playwright'); ${TESTS}`;
  const { cwd, run } = userProject({ 'a.test.cjs': source });
  expect(await run('playwright', ['test'])).toMatchObject({ exitCode: 0 });
  expect(tree(cwd, '__pdf_snapshots__')).toHaveLength(5);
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
  const files = {
    'vitest.mts': typed("import { expect } from 'vitest'; import 'pdf-perceptual-compare/vitest';"),
    ...{ 'jest.cts': jest, 'jest.mts': jest, 'playwright.cts': playwright, 'playwright.mts': playwright },
  };
  const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'node16', '--target', 'es2022'];
  expect(await userProject(files).run('tsc', [...flags, ...Object.keys(files)])).toMatchObject({
    exitCode: 0,
    all: '',
  });
});
