import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createManifest, fetchManifest, sweep, updateBaseline, verifyManifest } from 'pdf-perceptual-compare';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readJson } from '../support/documents.js';
import { runCli, scratch } from '../support/run.js';
import { NEW, OLD, tree } from './support.js';

const sha256 = createHash('sha256').update(OLD).digest('hex');
// The machine's own proxy has no part in these tests.
vi.stubEnv('no_proxy', '*');

const manifestOf = (...files) => JSON.stringify({ version: 1, files: files.map((file) => ({ sha256, ...file })) });

/** A loopback server that answers every path with OLD, but for a few. */
async function serve() {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    if (url === '/moved') response.writeHead(302, { location: '/x' }).end();
    else if (url === '/to-data') response.writeHead(302, { location: `data:;base64,${OLD.toString('base64')}` }).end();
    else if (url === '/busy' && !asked.slice(0, -1).includes(url)) response.writeHead(503, { 'retry-after': 0 }).end();
    else if (url === '/packed') response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(OLD));
    else if (url === '/slow') {
      setTimeout(() => response.flushHeaders(), 1200);
      setTimeout(() => response.end(OLD), 2400);
    } else if (url === '/absent') response.writeHead(404).end();
    else if (url === '/stalled') response.write(OLD.subarray(0, 9));
    else if (url === '/cut') response.write(OLD.subarray(0, 9), () => response.destroy());
    else response.end(url === '/other' ? NEW : OLD);
  }).listen(0, '127.0.0.1');
  server.on('connect', ({ url }, socket) => {
    asked.push(url);
    socket.end('HTTP/1.1 502 Bad Gateway\r\nRetry-After: 0\r\nContent-Length: 0\r\n\r\n');
  });
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { base: `http://127.0.0.1:${server.address().port}`, asked };
}

test('verify names each missing, changed and extra file', async () => {
  const cwd = scratch({ 'docs/changed.pdf': OLD, 'docs/q/missing.pdf': OLD, 'docs/same.pdf': OLD });
  const manifest = (verb) => runCli(['manifest', verb, 'docs', '--manifest', 'm.json'], { cwd });
  expect((await manifest('create')).stdout).toBe('Pinned 3 files in "m.json".');
  expect(readJson(cwd, 'm.json').files[1]).toEqual({ name: 'q/missing.pdf', sha256 });
  expect(await manifest('verify')).toMatchObject({ exitCode: 0, stdout: 'Passed: 3 files, 3 ok.' });
  writeFileSync(join(cwd, 'docs/changed.pdf'), NEW);
  writeFileSync(join(cwd, 'docs/extra.pdf'), NEW);
  rmSync(join(cwd, 'docs/q/missing.pdf'));
  const { exitCode, stdout } = await manifest('verify');
  expect([exitCode, ...stdout.split('\n')]).toEqual([
    1,
    'changed  changed.pdf',
    'extra    extra.pdf',
    'missing  q/missing.pdf',
    'Failed: 4 files, 1 ok, 1 missing, 1 changed, 1 extra.',
  ]);
});

test('hashes may be in capitals, and accents composed otherwise than on disk', async () => {
  const manifest = manifestOf({ name: 'café.pdf'.normalize('NFD'), sha256: sha256.toUpperCase() });
  expect((await verifyManifest(scratch({ 'café.pdf': OLD, 'manifest.json': manifest }))).passed).toBe(true);
});

test('create keeps what was noted of a file, and replaces nothing but a manifest', async () => {
  const noted = { name: 'x.pdf', url: 'https://example.test/x', licence: 'CC0' };
  const corpus = scratch({ 'x.pdf': NEW, 'manifest.json': manifestOf(noted), 'package.json': '{"version":"1.0.0"}' });
  await createManifest(corpus);
  expect(readJson(corpus, 'manifest.json').files).toMatchObject([noted]);
  expect((await verifyManifest(corpus)).passed).toBe(true);
  await expect(createManifest(corpus, { manifest: join(corpus, 'package.json') })).rejects.toThrow(/no version number/);
  await expect(createManifest(corpus, { manifest: join(corpus, 'x.pdf') })).rejects.toThrow(/it is the input/);
});

test('fetch restores a corpus from its base URL, and asks only for what is missing', async () => {
  const { base, asked } = await serve();
  const cwd = scratch({ 'docs/q/a #1.pdf': OLD, 'docs/kept.pdf': OLD });
  await runCli(['manifest', 'create', 'docs', '--base-url', `${base}/`], { cwd });
  rmSync(join(cwd, 'docs/q'), { recursive: true });
  const { exitCode, stdout } = await runCli(['manifest', 'fetch', 'docs'], { cwd });
  expect([exitCode, stdout]).toEqual([0, 'fetched  q/a #1.pdf\nPassed: 2 files, 1 ok, 1 fetched.']);
  expect(asked).toEqual(['/q/a%20%231.pdf']);
  expect(readFileSync(join(cwd, 'docs/q/a #1.pdf'))).toEqual(OLD);
});

test('fetch keeps only what matches, and reports the rest', async () => {
  const { base } = await serve();
  const cwd = scratch({ 'docs/changed.pdf': NEW, 'local.pdf': OLD });
  const served = [
    'absent',
    'busy',
    'changed',
    'cut',
    'link/x',
    'moved',
    'other',
    'packed',
    'slow',
    'stalled',
    'to-data',
  ];
  const others = [{ name: 'file.pdf', url: `file://${cwd}/local.pdf` }, { name: 'no-url.pdf' }];
  const manifest = join(cwd, 'm.json');
  writeFileSync(
    manifest,
    manifestOf(...served.map((name) => ({ name: `${name}.pdf`, url: `${base}/${name}` })), ...others),
  );
  mkdirSync(join(cwd, 'outside'));
  symlinkSync('../outside', join(cwd, 'docs/link'));
  const { passed, files } = await fetchManifest(join(cwd, 'docs'), { manifest, timeout: 2 });
  expect(passed).toBe(false);
  expect(files.map(({ name, state, reason }) => `${name} ${state}: ${reason}`)).toEqual(
    [
      /^absent.pdf missing: .*404/,
      /^busy.pdf fetched/,
      /^changed.pdf changed: it was left alone/,
      /^cut.pdf missing: the download failed/,
      /^file.pdf missing: its URL does not start with http/,
      /^link\/x.pdf missing: .*symbolic link/,
      /^moved.pdf fetched/,
      /^no-url.pdf missing: .*no URL/,
      /^other.pdf missing: .*another SHA-256/,
      /^packed.pdf fetched/,
      /^slow.pdf fetched/,
      /^stalled.pdf missing: .*silent for 2 s/,
      /^to-data.pdf missing: the download failed/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(tree(cwd)).toEqual([
    ...['busy', 'changed', 'moved', 'packed', 'slow'].map((name) => `docs/${name}.pdf`),
    'local.pdf',
    'm.json',
  ]);
  expect(readFileSync(join(cwd, 'docs/changed.pdf'))).toEqual(NEW);
});

test("fetch goes through the environment's proxy, and tells its status", async () => {
  const [proxy, server] = [await serve(), await serve()];
  const files = [
    { name: 'a.pdf', url: `${server.base}/a` },
    { name: 'b.pdf', url: `${server.base.replace('http', 'https')}/b` },
  ];
  const env = { PATH: process.env.PATH, HTTP_PROXY: proxy.base, HTTPS_PROXY: proxy.base };
  const cwd = scratch({ 'manifest.json': manifestOf(...files) });
  const { stdout } = await runCli(['manifest', 'fetch', '.'], { cwd, env, extendEnv: false });
  expect(stdout).toMatch(/^fetched +a.pdf\nmissing +b.pdf: the proxy .* status 502, after 3 tries\n/);
  expect([proxy.asked.length, server.asked.length]).toEqual([4, 0]);
});

test.each([
  [manifestOf({ name: '../x.pdf' }), /not a plain path/],
  [manifestOf({ name: '/x.pdf' }), /not a plain path/],
  [manifestOf({ name: 'run.sh' }), /does not end in .pdf/],
  [manifestOf({ name: 'x.pdf' }, { name: 'x.pdf' }), /"x.pdf" is listed twice/],
  [manifestOf({ name: 'x.pdf', sha256: 'abc' }), /files.0.sha256, the hash is not/],
  ['{"version":2}', /version 2.*upgrade/],
  ['{"version":1,', /not valid JSON/],
])('a malformed manifest is refused whole: %#', async (text, message) => {
  await expect(fetchManifest(scratch({ 'manifest.json': text }))).rejects.toThrow(message);
});

test('with a manifest, a sweep or an update verifies the corpus before anything else', async () => {
  const cwd = scratch({ 'docs/x.pdf': OLD, 'm.json': manifestOf({ name: 'x.pdf' }) });
  const [corpus, manifest] = [join(cwd, 'docs'), join(cwd, 'm.json')];
  expect((await sweep(corpus, { manifest })).passed).toBe(true);
  writeFileSync(join(corpus, 'x.pdf'), NEW);
  await expect(updateBaseline(corpus, { manifest, baseline: join(cwd, 'b') })).rejects.toThrow(/"x.pdf" is changed/);
  expect((await runCli(['sweep', 'docs', '--manifest', 'm.json', '--json', 'm.json'], { cwd })).exitCode).toBe(2);
  expect(tree(cwd)).toEqual(['docs/x.pdf', 'm.json']);
});
