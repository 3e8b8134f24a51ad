// The files in fixtures/structure/version-1 were written by release 0.1.0, and must never be written again.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../support/run.js';
import { awkwardPdf } from './awkward.js';
import { taggedPdf } from './fixture.js';
import { brief, compare, snapshotOf } from './support.js';

const stored = (name) => readFileSync(join(ROOT, `fixtures/structure/version-1/${name}.txt`), 'utf8');
const onlyIn = (a, b) =>
  a
    .split('\n')
    .filter((line) => !b.split('\n').includes(line))
    .map((line) => line.trim());

test.each([
  ['tagged', taggedPdf],
  ['awkward', awkwardPdf],
])('version 1 of the %s file is as the release wrote it, and a change to the file is found', async (name, make) => {
  expect(await snapshotOf(make(), { version: 1 })).toBe(stored(name));
  const result = compare(stored(name), await snapshotOf(make(['content2', '(120)', '(128)']), { version: 1 }));
  expect(brief(result)).toEqual(['tags changed Document/Sect/Table/TR[2]/TD']);
  expect(result.notes[0]).toContain('older format');
});

test('a file without the added keys differs between the versions in its first line alone', async () => {
  expect(await snapshotOf(taggedPdf())).toBe(stored('tagged').replace('snapshot 1', 'snapshot 2'));
});

test('version 2 reads rightly what version 1 misread', async () => {
  const now = await snapshotOf(awkwardPdf());
  expect(onlyIn(now, stored('awkward'))).toMatchInlineSnapshot(`
    [
      "pdf-structure-snapshot 2",
      "title "Отчёт"",
      "xmp-title "Harvest report"",
      "pdf-ua 1",
      "pdf-a 2A",
      "Author "Ada"",
      "dc:creator "Orchard office"",
      "xmp:CreateDate present",
      "xmpMM:DocumentID present",
      "<Span> "GutenTag" page=1 expansion="Enjoy your meal" language=de",
      "<P> "Checked by the board" page=2",
      "text "A stray aside" page=3",
      "action URI uri="https://example.org/Straße"",
      "annotation Text page=1 contents="A\\u009f­\\u0001" author="Editor" icon=Comment",
      "field "grower" page=3 type=text value="Inherited" label="Your name" flags=required max-length=40",
      "widget state=Jä on-state=Yes caption="4"",
    ]
  `);
  expect(now).not.toContain('unreadable');
});
