import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assertDocxSnapshot, assertPdfSnapshot } from 'pdf-perceptual-compare/assert';
import { beforeEach, expect, test, vi } from 'vitest';
import { docx, paragraph } from '../docx/build.js';
import { LOSSY, NEW, OLD, regenerated, stamps, tree } from '../suite/support.js';
import { readJson } from '../support/documents.js';
import { makePdf, text } from '../support/pdf.js';
import { older } from '../support/released.js';
import { scratch } from '../support/run.js';

beforeEach(() => {
  vi.stubEnv('CI', '');
});

function snapshotOf(pdf) {
  const folder = scratch(pdf ? { 's.pdf': pdf } : {});
  return { folder, match: (received, options) => assertPdfSnapshot(received, join(folder, 's.pdf'), options) };
}

test('a missing snapshot fails in CI, and is written elsewhere', async () => {
  const { folder, match } = snapshotOf();
  vi.stubEnv('CI', 'true');
  await expect(match(OLD)).rejects.toThrow(/s.pdf is missing/);
  vi.stubEnv('CI', 'false');
  await match(new Uint8Array(OLD).buffer);
  expect(readFileSync(join(folder, 's.pdf'))).toEqual(OLD);
});

test("a failure's report lasts until the test passes, and an update leaves a passing snapshot alone", async () => {
  const { folder, match } = snapshotOf(OLD);
  const before = stamps(folder);
  await expect(match(NEW)).rejects.toMatchObject({ name: 'AssertionError' });
  expect(tree(folder)).toEqual(['s.diff.html', 's.pdf', expect.stringMatching(/^s\.received-\w{8}\.pdf$/)]);
  await match(regenerated(OLD), { update: true });
  expect(stamps(folder)).toEqual(before);
});

test('masks and the structure check pass through', async () => {
  await snapshotOf(OLD).match(NEW, { ignoreText: [/12\d8/] });
  const [english, french] = ['en', 'fr'].map((code) => makePdf([text('Hello')], { catalog: `/Lang (${code})` }));
  const { match } = snapshotOf(english);
  await match(french);
  await expect(match(french, { checks: ['pixels', 'structure'] })).rejects.toThrow(/language.*fr/);
});

test('what cannot be checked never becomes a snapshot, and a damaged snapshot can be replaced', async () => {
  const { folder, match } = snapshotOf('junk');
  await expect(match(OLD)).rejects.toMatchObject({ code: 'not-a-pdf' });
  await expect(match(LOSSY, { update: true })).rejects.toThrow(/cannot be checked in full/);
  await expect(match(Buffer.from('<html>'), { update: true })).rejects.toMatchObject({ code: 'not-a-pdf' });
  await expect(match(OLD, { update: true, dpi: 0 })).rejects.toMatchObject({ code: 'bad-option' });
  await expect(match(OLD, { ignoreText: ['('] })).rejects.toThrow(/^`?ignoreText`? must/);
  await expect(match(Promise.resolve(OLD))).rejects.toThrow(/await the promise/);
  expect(readFileSync(join(folder, 's.pdf'), 'utf8')).toBe('junk');
  await match(OLD, { update: true });
  expect(readFileSync(join(folder, 's.pdf'))).toEqual(OLD);
});

test.each([
  [{ shard: '1/2' }, 'bad-option'],
  [{ pages: '9' }, 'nothing-to-compare'],
  [{ checks: [] }, 'bad-option'],
])('%j neither passes nor approves a PDF', async (options, code) => {
  const { folder, match } = snapshotOf(OLD);
  await expect(match(NEW, options)).rejects.toMatchObject({ code });
  await expect(match(NEW, { ...options, update: true })).rejects.toMatchObject({ code });
  expect(readFileSync(join(folder, 's.pdf'))).toEqual(OLD);
});

test('a document is kept, whether it stands at the path of the review, of a report or of the snapshot', async () => {
  const folder = scratch({
    's.pdf': OLD,
    's.diff.html': NEW,
    's.received-00000000.pdf': NEW,
    'mine.docx': 'PK\x03\x04\x14\0',
  });
  const [before, snapshot, mine] = [stamps(folder), join(folder, 's.pdf'), join(folder, 'mine.docx')];
  await assertPdfSnapshot(OLD, snapshot);
  await expect(assertPdfSnapshot(NEW, snapshot)).rejects.toThrow('did not write');
  await expect(assertPdfSnapshot(NEW, snapshot, { update: true, json: mine })).rejects.toThrow('did not write');
  await expect(assertPdfSnapshot(NEW, mine, { update: true })).rejects.toThrow('did not write');
  expect(stamps(folder)).toEqual(before);
});

test("a config file's report is never stale, nor that of the PDF against itself", async () => {
  const folder = scratch({ 'c.json': '{ "json": "r.json" }', 'r.json': older('pair.json') });
  const [{ match }, config] = [snapshotOf(), join(folder, 'c.json')];
  await match(OLD, { config });
  expect(existsSync(join(folder, 'r.json'))).toBe(false);
  await match(NEW, { config, update: true });
  expect(readJson(folder, 'r.json').passed).toBe(false);
});

test('a Word file has a matcher of its own, and neither takes the other kind', async () => {
  const folder = scratch();
  const match = (received) => assertDocxSnapshot(received, join(folder, 's.docx'));
  await expect(match(OLD)).rejects.toThrow(/no Word file; for a PDF, use toMatchPdfSnapshot/);
  await expect(snapshotOf().match(docx('<w:p/>'))).rejects.toThrow(/no PDF; for a Word file, use toMatchDocxSnapshot/);
  await match(docx(paragraph('Total 1238')));
  await expect(match(docx(paragraph('Total 1288')))).rejects.toThrow(/The Word file does not match.*1238.*1288/s);
  expect(tree(folder)).toEqual(['s.diff.html', 's.docx', expect.stringMatching(/^s\.received-\w{8}\.docx$/)]);
});
