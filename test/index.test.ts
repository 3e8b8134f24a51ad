import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CompareError, comparePdfs, exitStatus } from 'pdf-perceptual-compare';
import { afterEach, expect, test, vi } from 'vitest';
import { readJson, SAMPLES } from './support/documents.js';
import { hangingPoppler } from './support/hanging-poppler.js';
import { runCli, scratch } from './support/run.js';

const { 'a.pdf': A, 'b.pdf': B, 'short.pdf': SHORT } = SAMPLES;

afterEach(() => vi.unstubAllEnvs());

test('the library returns and writes the report that the command writes', async () => {
  const folder = scratch(SAMPLES);
  const [a, b, json, html] = ['a.pdf', 'b.pdf', 'library.json', 'r.html'].map((name) => join(folder, name));
  const report = await comparePdfs(a, pathToFileURL(b), { json, html });
  await runCli([a, b, '--json', join(folder, 'command.json')]);
  expect(exitStatus(report)).toBe(1);
  expect(report).toEqual(readJson(json));
  expect(report).toEqual(readJson(folder, 'command.json'));
  expect(existsSync(html)).toBe(true);
});

test('calls on bytes run side by side, and each hears of its own pages in order', async () => {
  const heard = async (candidate) => {
    const pages = [];
    await comparePdfs(A, candidate, {
      onPage: ({ page, verdict }, total) => pages.push(`${page}/${total} ${verdict}`),
    });
    return pages.join(', ');
  };
  expect(await Promise.all([heard(B), heard(new Uint8Array(A))])).toEqual([
    '1/3 PASS, 2/3 FAIL, 3/3 PASS',
    '1/3 PASS, 2/3 PASS, 3/3 PASS',
  ]);
});

test('unequal page counts are a result, and are written as JSON', async () => {
  const json = join(scratch(), 'r.json');
  const report = await comparePdfs(A, SHORT, { json });
  expect(report).toMatchObject({ passed: false, level: 'pages', page_counts: { original: 3, candidate: 2 } });
  expect(readJson(json)).toEqual(report);
});

test('a config file applies, and the options given win over it', async () => {
  const config = join(scratch({ 'c.json': '{ "dpi": 100, "tile": 32 }' }), 'c.json');
  expect((await comparePdfs(A, A, { config, tile: 64 })).parameters).toMatchObject({ dpi: 100, tile: 64 });
});

test.each([
  ['a bad value', [A, B, { ssimBlur: 2 }], 'bad-option', 'ssimBlur must be a number from 0 to 1, not 2.'],
  ['an unknown option', [A, B, { dip: 72 }], 'bad-option', '"dip"'],
  ['a hook that is no function', [A, B, { onPage: true }], 'bad-option', 'onPage must be a function.'],
  ['a missing argument', [A], 'bad-option', 'The candidate must be a path, a file: URL, bytes'],
  ['a missing file', ['none.pdf', B], 'missing-file', '"none.pdf"'],
  ['bytes that are no PDF', [A, Buffer.from('<html>')], 'not-a-pdf', '<candidate bytes>'],
])('%s rejects with a CompareError', async (_, args, code, message) => {
  const error = await comparePdfs(...args).catch((reason) => reason);
  expect(error).toBeInstanceOf(CompareError);
  expect(error).toMatchObject({ code, message: expect.stringContaining(message) });
});

test('an error thrown by onPage rejects the call', async () => {
  const onPage = () => {
    throw new Error('from the hook');
  };
  await expect(comparePdfs(A, B, { onPage })).rejects.toThrow('from the hook');
});

test("an abort rejects with the signal's reason, and leaves no child or temporary file", async () => {
  const poppler = hangingPoppler();
  for (const [name, value] of Object.entries(poppler.env)) vi.stubEnv(name, value);
  const stop = new AbortController();
  const outcome = comparePdfs(A, B, { signal: stop.signal }).catch((reason) => reason);
  await poppler.started();
  stop.abort('enough');
  expect(await outcome).toBe('enough');
  expect(poppler.leftovers()).toEqual([]);
});
