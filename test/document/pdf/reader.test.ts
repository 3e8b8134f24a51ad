import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ObjectReader } from '../../../src/document/pdf/reader.js';
import { awaitSides } from '../../../src/model/sides.js';
import { makePdf, stream, text } from '../../support/pdf.js';
import { scratch } from '../../support/run.js';
import { patch } from './support/files.js';

const UNKNOWN = { unknown: expect.any(String) };
const FIRST = { original: 1, candidate: 1 };

function sourcesOf(original, candidate, options = {}) {
  const folder = scratch({ original, candidate });
  const file = (name) => ({ name, path: join(folder, name) });
  const files = { original: file('original'), candidate: file('candidate') };
  const reader = new ObjectReader(options.signal ?? new AbortController().signal, options.timeoutSeconds ?? 60);
  onTestFinished(() => reader.close());
  return {
    samePages: (pairs) => reader.ask('samePages', files, pairs),
    inspect: (side, page) => reader.inspect(files[side], page),
    facts: () => awaitSides((side) => reader.ask('facts', files[side])),
  };
}

test('pages are compared by the numbers given, and one that does not exist is not the same', async () => {
  const sources = sourcesOf(makePdf([text('A'), text('B')]), makePdf([text('B')]));
  const pairs = [FIRST, { original: 2, candidate: 1 }, { original: 3, candidate: 3 }];
  expect(await sources.samePages(pairs)).toEqual([false, true, false]);
});

test('pages are counted by walking the tree, whatever it declares', async () => {
  const facts = await sourcesOf(patch(makePdf(['', '', '']), '/Count 3', '/Count 2'), makePdf([''])).facts();
  expect([facts.original.userUnits, facts.candidate.userUnits]).toEqual([[1, 1, 1], [1]]);
});

test.each([
  ['that needs rendering', '/NeedsRendering true', '[]', 'forbidden', true],
  ['that has no fields and is set to render dynamically', '', '[]', 'required', true],
  ['with ordinary fields', '', '[4 0 R]', 'required', false],
  ['that is set to render statically', '', '[]', 'forbidden', false],
])('an XFA form %s is told apart', async (_, flag, fields, setting, dynamicXfa) => {
  const objects = [stream(`<config><dynamicRender\n>${setting}</dynamicRender></config>`), '<< /FT /Tx >>'];
  const form = makePdf([''], { objects, catalog: `${flag} /AcroForm << /Fields ${fields} /XFA [(config) 3 0 R] >>` });
  expect((await sourcesOf(form, form).facts()).candidate).toEqual({ userUnits: [1], dynamicXfa });
});

test('a page is inspected on the side that is asked for', async () => {
  const damaged = makePdf([{ content: '/X Do', entries: '/UserUnit 2.5', resources: '/XObject << /X 99 0 R >>' }]);
  const sources = sourcesOf(makePdf(['']), damaged);
  expect(await sources.inspect('original', 1)).toMatchObject({ damage: [] });
  expect(await sources.inspect('candidate', 1)).toMatchObject({ damage: ['XObject "X" is missing.'] });
  expect((await sources.facts()).candidate.userUnits).toEqual([2.5]);
});

test('a file that cannot be read leaves only its own side unknown', async () => {
  const sources = sourcesOf('not a PDF', makePdf(['']));
  expect(await sources.facts()).toEqual({ original: UNKNOWN, candidate: { userUnits: [1], dynamicXfa: false } });
  expect(await sources.samePages([FIRST])).toEqual(UNKNOWN);
  expect(await sources.inspect('original', 1)).toEqual(UNKNOWN);
});

test('a reader that runs out of time cannot tell, and costs other files nothing', async () => {
  const long = makePdf(Array(5000).fill(''));
  const short = sourcesOf(makePdf(['']), makePdf(['']));
  await short.facts();
  const hurried = sourcesOf(long, long, { timeoutSeconds: 0.001 });
  expect(await hurried.facts()).toEqual({ original: UNKNOWN, candidate: UNKNOWN });
  expect(await hurried.samePages([FIRST])).toEqual(UNKNOWN);
  expect(await short.samePages([FIRST])).toEqual([true]);
});

test('many pairs can be open at once, and each gets its own answer', async () => {
  const all = Array.from({ length: 30 }, (_, index) =>
    sourcesOf(makePdf([text('0')]), makePdf([text(`${index % 2}`)])),
  );
  const answers = await Promise.all(all.map((sources) => sources.samePages([FIRST])));
  expect(answers).toEqual(all.map((_, index) => [index % 2 === 0]));
});

test('an abort rejects with its reason', async () => {
  const stop = new AbortController();
  const pending = sourcesOf(makePdf(['']), makePdf(['']), { signal: stop.signal }).samePages([FIRST]);
  stop.abort(new Error('Stopped'));
  await expect(pending).rejects.toThrow('Stopped');
});
