import { beforeAll, expect, test } from 'vitest';
import { parseSnapshot } from '../../../src/document/snapshot/format.js';
import { flatten, isTag } from '../../../src/document/snapshot/item.js';
import { SECTIONS } from '../../../src/model/structure.js';
import { add, taggedPdf } from './fixture.js';
import { FURTHER_MUTATIONS, MUTATIONS } from './mutations.js';
import { compare, qpdf, snapshotOf } from './support.js';

const CASES = [
  ...MUTATIONS.map(([title, change, flag, ...edits]) => [title, change, flag, {}, { edits }]),
  ...FURTHER_MUTATIONS,
];
const REVERSED = { added: 'removed', removed: 'added', moved: 'moved', changed: 'changed' };

const taken = new Map();
function snapshotIn(state) {
  const key = JSON.stringify(state);
  if (!taken.has(key)) {
    const pdf = taggedPdf(...(state.edits ?? []));
    taken.set(key, snapshotOf(state.qpdf ? qpdf(pdf, ...state.qpdf, '--') : pdf, { password: state.password }));
  }
  return taken.get(key);
}

let base: string;
beforeAll(async () => {
  base = await snapshotIn({});
});

test('the fixture has the expected snapshot', async () => {
  await expect(base).toMatchFileSnapshot('../../../fixtures/structure/tagged.txt');
});

test.each(CASES)('when %s, there is one change: %s', async (_, change, flag, before, after) => {
  const [original, candidate] = [await snapshotIn(before), await snapshotIn(after)];
  const { changes, problems } = compare(original, candidate);
  expect(changes.map(({ section, kind, accessibility }) => [`${section} ${kind}`, accessibility])).toEqual([
    [change, flag],
  ]);
  expect(changes[0].original).not.toBe(changes[0].candidate);
  expect(problems.map(({ level }) => level)).toEqual(['structure']);
  expect(compare(original, candidate, { accessibilityOnly: true }).problems).toHaveLength(flag ? 1 : 0);
});

test('the mutations number over 100, and reach every section', () => {
  expect(CASES.length).toBeGreaterThan(100);
  expect(new Set(CASES.map(([, change]) => change.split(' ')[0]))).toEqual(new Set(SECTIONS));
});

test('every key that a snapshot prints is changed by some mutation', async () => {
  const [printed, changed] = [new Set(), new Set()];
  for (const [, change, , before, after] of CASES) {
    const sides = [valuesByKey(await snapshotIn(before)), valuesByKey(await snapshotIn(after))];
    for (const key of sides.flatMap((side) => [...side.keys()])) {
      printed.add(key);
      // An attribute that merely comes or goes with its line has not been put to the test.
      const counts = !key.includes('=') || /changed|moved/.test(change);
      if (counts && sides[0].get(key) !== sides[1].get(key)) changed.add(key);
    }
  }
  expect([...printed].filter((key) => !changed.has(key))).toEqual([]);
});

test.each([
  [
    'the producer and the dates',
    ['info', 'Press 1.0', 'Press 2.0'],
    ['info', '20241001', '20250101'],
    ['xmp', '09:00', '10:00'],
  ],
  ['the document ID', ['xmp', 'uuid:1111', 'uuid:2222']],
  ["a signature's date", ['signature', '20241002', '20241003']],
  ['a subset tag', ['bold', 'ABCDEF', 'GHIJKL']],
  ["a destination's name", ['catalog', '(yields)', '(d17)'], ['inner', '(yields)', '(d17)']],
  ["a header's ID", ['tonnes', '(h2)', '(n9)'], ['many', '(h2)', '(n9)']],
  ['marked-content IDs', ['issued', '[3]', '[30]'], ['content1', '/MCID 3', '/MCID 30']],
  ['position, size and colour', ['content1', '/F1 12 Tf 72 650', '1 0 0 rg /F1 9 Tf 90 640'], ['link', '[72', '[70']],
  ['where a line breaks', ['content1', ' this year', ''], ['content1', '(and', '(this year and']],
  ['how a string is split', ['content1', '(Read more in) Tj', '[(Re) 20 (ad) -280 (more in)] TJ']],
  ['an underline', ['content1', '(Read more in) Tj ET', '(Read more in) Tj ET 72 618 60 1 re f']],
  ['layout attributes', ['tonnes', '/Width 40', '/Width 60']],
  ['a box that repeats its default', add('page1', '/CropBox [612 792 0 0] /Rotate 360')],
  ['an unused font', ['resources', '/F2', '/F9 << /Subtype /Type1 /BaseFont /Courier >> /F2']],
  ["a string's encoding", ['heading', '(Opening)', '<feff004f00700065006e0069006e0067>']],
  ['operators that may be unknown', ['content3', '3 Tr', 'BX later EX 3 Tr']],
  ['how often a field is listed', ['catalog', '@organic', '@organic @organic']],
  ['a repeated key', add('info', '/Author (Orchard office)')],
])('%s may differ without changing the snapshot', async (_, ...edits) => {
  expect(await snapshotIn({ edits })).toBe(base);
});

test('editing any value of any line gives just that edit, in both directions', () => {
  let edits = 0;
  for (const { lines, index, section } of eachLine()) {
    // A page's number is its place, which the next test changes.
    for (const match of lines[index].matchAll(/(?<=^ *\S+ |=)("(?:[^"\\]|\\.)*"|[^\s"=]+)(?= |$)/g)) {
      if (lines[index].startsWith('page ') && match.index === 'page '.length) continue;
      const [value] = match;
      const isPage = lines[index].slice(0, match.index).endsWith(' page=');
      const edited = isPage ? String((Number(value) % 3) + 1) : value.replace(/"?$/, 'x$&');
      const line = lines[index].slice(0, match.index) + edited + lines[index].slice(match.index + value.length);
      const [change] = expectOneChange(lines.with(index, line), section, isPage ? 'moved' : 'changed');
      expect(change.candidate).toContain(edited.replaceAll('"', ''));
      edits++;
    }
  }
  expect(edits).toBeGreaterThan(base.split('\n').length);
});

test('deleting any line with what is under it gives just that edit, in both directions', () => {
  const depth = (line) => line.search(/\S|$/);
  for (const { lines, index, section } of eachLine()) {
    const next = lines.findIndex((line, at) => at > index && depth(line) <= depth(lines[index]));
    expectOneChange(lines.toSpliced(index, next - index), section, 'removed');
  }
});

function* eachLine() {
  const lines = base.split('\n');
  let section: string | undefined;
  for (const [index, line] of lines.entries()) {
    if (line.startsWith('[')) section = line.slice(1, -1);
    else if (section && line) yield { lines, index, section };
  }
}

function expectOneChange(lines, section, kind) {
  const edited = lines.join('\n');
  const where = `at ${base.split('\n').find((line, index) => line !== lines[index])}`;
  const [forward, backward] = [compare(base, edited).changes, compare(edited, base).changes];
  expect(forward, where).toMatchObject([{ section, kind }]);
  expect(backward, where).toMatchObject([
    { section, kind: REVERSED[kind], original: forward[0].candidate, candidate: forward[0].original },
  ]);
  return forward;
}

/** All the values of each kind of line, and of each attribute. Lines that several sections print count as one kind. */
function valuesByKey(snapshot) {
  const values = new Map();
  const note = (key, value) => values.set(key, `${values.get(key) ?? ''} ${value}`);
  for (const [section, items] of parseSnapshot(snapshot, 'It').sections) {
    for (const { type, value, attributes } of flatten(items)) {
      const kind = isTag(type) ? 'tag' : type;
      note(kind === 'action' ? kind : `${section} ${kind}`, `${type} ${value}`);
      for (const [key, printed] of attributes) note(key === 'page' ? 'page=' : `${kind} ${key}=`, printed);
    }
  }
  return values;
}
