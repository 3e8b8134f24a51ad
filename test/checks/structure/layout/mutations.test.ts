import { beforeAll, expect, test } from 'vitest';
import { parseSnapshot } from '../../../../src/document/snapshot/format.js';
import { flatten } from '../../../../src/document/snapshot/item.js';
import { compare, qpdf, sectionOf, snapshotOf } from '../support.js';
import { drawnPdf } from './fixture.js';
import { MUTATIONS } from './mutations.js';

const LAYOUT = { checks: ['layout'] };
const taken = new Map();

function edited(...edits) {
  const key = String(edits);
  if (!taken.has(key)) taken.set(key, snapshotOf(drawnPdf(...edits), LAYOUT));
  return taken.get(key);
}

let base: string;
beforeAll(async () => {
  base = await edited();
});

test('the fixture has the expected layout', async () => {
  await expect(`${sectionOf(base, 'layout').join('\n')}\n`).toMatchFileSnapshot(
    '../../../../fixtures/structure/layout.txt',
  );
});

test.each(MUTATIONS)('when %s, just that is told', async (_, edit, kinds, told) => {
  const { changes, problems } = compare(base, await edited(edit), LAYOUT);
  expect(changes.map(({ kind }) => kind).sort()).toEqual([kinds].flat().sort());
  expect(changes).toContainEqual(
    expect.objectContaining({ section: 'layout', page: 1, candidate: told && expect.stringContaining(told) }),
  );
  expect(problems.map(({ level }) => level)).toEqual(['layout']);
});

test('every kind of line, and every key, is changed by some mutation', async () => {
  const [printed, changed] = [new Set(), new Set()];
  for (const [, edit] of MUTATIONS) {
    const sides = [valuesByKey(base), valuesByKey(await edited(edit))];
    for (const key of sides.flatMap((side) => [...side.keys()])) {
      printed.add(key);
      if (sides[0].get(key) !== sides[1].get(key)) changed.add(key);
    }
  }
  expect(printed.size).toBeGreaterThan(55);
  expect([...printed].filter((key) => !changed.has(key))).toEqual([]);
});

test.each([
  ['how a string is cut', ['total', '(Total 1,237.80) Tj', '(Tot) Tj [(al 1,) (237.80)] TJ']],
  ['how a size is reached', ['total', '12 Tf 72 690 Td', '1 Tf 12 0 0 12 72 690 Tm']],
  ['a space at the end of a line', ['total', '80)', '80 )']],
  ['how a rectangle is written', ['box', '72 560 100 50 re', '172 610 m 172 560 l 72 560 l 72 610 l h']],
  ['a clip that cuts nothing', ['box', /^/, '10 10 590 770 re W n ']],
  ['the last digits of a number', ['chart', '240 600', '240.0001 599.9999']],
])('%s leaves no trace', async (_, edit) => {
  expect(await edited(edit)).toBe(base);
});

test('a page that cannot be listed in full keeps its lines when qpdf writes its content again, and no edit passes', async () => {
  const odd = (operands) => drawnPdf(['box', /^/, `${operands} odd `]);
  const first = await snapshotOf(odd('<41> /N#61me  1'), LAYOUT);
  expect(await snapshotOf(qpdf(odd('<41> /N#61me  1'), '--normalize-content=y'), LAYOUT)).toBe(first);
  const { changes } = compare(first, await snapshotOf(odd('<42> /Name 1'), LAYOUT), LAYOUT);
  expect(changes).toMatchObject([{ path: 'unlisted', kind: 'changed' }]);
});

test('editing any value of any line gives just that edit, in both directions', () => {
  let edits = 0;
  for (const { lines, index } of eachLine()) {
    for (const match of lines[index].matchAll(/(?<=^ +\S+ |=)("(?:[^"\\]|\\.)*"|[^\s"=]+)(?= |$)/g)) {
      const [value] = match;
      const other = /^-?[\d.]+(,|$)/.test(value)
        ? value.replace(/^-?[\d.]+/, (number) => (Number(number) + 0.1).toFixed(2))
        : value.replace(/-|"?$/g, 'x$&').replace('x"x', 'x"');
      const line = lines[index].slice(0, match.index) + other + lines[index].slice(match.index + value.length);
      const isPlace = lines[index].slice(0, match.index).endsWith(' at=');
      const change = expectOneChange(lines.with(index, line), isPlace ? 'moved' : 'changed', line);
      expect(change.candidate).toContain(other.replaceAll('"', ''));
      edits++;
    }
  }
  expect(edits).toBeGreaterThan(100);
});

test('deleting any line gives just that edit, in both directions', () => {
  for (const { lines, index } of eachLine())
    if (lines[index].startsWith(' ')) expectOneChange(lines.toSpliced(index, 1), 'removed', lines[index]);
});

function* eachLine() {
  const lines = base.trimEnd().split('\n');
  for (let index = lines.indexOf('[layout]') + 1; index < lines.length; index++) yield { lines, index };
}

function expectOneChange(lines, kind, where) {
  const other = lines.join('\n');
  const [forward, backward] = [compare(base, other, LAYOUT).changes, compare(other, base, LAYOUT).changes];
  expect(forward, where).toMatchObject([{ section: 'layout', kind }]);
  expect(backward, where).toMatchObject([{ section: 'layout', kind: kind === 'removed' ? 'added' : kind }]);
  return forward[0];
}

function valuesByKey(snapshot) {
  const values = new Map();
  const note = (key, value) => values.set(key, `${values.get(key) ?? ''} ${value}`);
  for (const { type, value, attributes } of flatten(parseSnapshot(snapshot, 'It').sections.get('layout'))) {
    note(type, [value, ...attributes.values()]);
    for (const [key, printed] of attributes) note(`${key}=`, printed);
  }
  return values;
}
