import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ParsedPdf } from '../../../src/document/pdf/objects/file.js';
import { PdfRef } from '../../../src/document/pdf/objects/objects.js';
import { Syntax } from '../../../src/document/pdf/objects/syntax.js';
import { readSections } from '../../../src/document/pdf/structure/sections.js';
import { Source } from '../../../src/document/pdf/structure/source.js';
import { flatten, lineOf } from '../../../src/document/snapshot/item.js';
import { resolveSettings } from '../../../src/model/settings.js';
import { ROOT } from '../../support/run.js';
import { OBJECTS, taggedPdf } from './fixture.js';
import { MODEL, PARTS } from './model-keys.js';

const PDF = taggedPdf(...PARTS);
const NAMES = [...new Set([...Object.keys(OBJECTS), ...PARTS.map(([name]) => name)])];
const SETTINGS = { ...resolveSettings({}), ignoreSections: ['layout'], needsPassword: false };
const [ADDED, LEFT_OUT] = readFileSync(join(ROOT, 'docs/structure-keys.md'), 'utf8').split(/^## /m).slice(1);

test.each(Object.entries(MODEL))('%s: each key is recorded, or documented as left out', (kind, [object, list]) => {
  const [old, now] = [linesOf(1), linesOf(2)];
  const [added, leftOut] = [[], []];
  for (const probe of list.split(/\s+/)) {
    const [key, value = '(probe)'] = probe.split('=');
    if (linesOf(2, object, key, value) === now) leftOut.push(key);
    else if (linesOf(1, object, key, value) === old) added.push(key);
  }
  expect(leftOut.sort()).toEqual(documented(LEFT_OUT, kind));
  expect(added.sort()).toEqual(documented(ADDED, kind));
});

/** The keys in the rows of a table that are about one kind of object. */
function documented(table, kind) {
  const rows = table.split('\n').filter((row) => row.startsWith(`| ${kind} |`));
  return rows.flatMap((row) => row.split('|')[2].match(/[^\s`]+/g)).sort();
}

/** The snapshot's lines, after a key of an object is set. */
function linesOf(version, object, path, value) {
  const document = new ParsedPdf(PDF);
  const number = (name) => NAMES.indexOf(name) + 1;
  if (object) {
    const keys = path.split('/');
    const last = keys.pop();
    let dict = document.objects.entries(new PdfRef(number(object), 0));
    for (const key of keys) dict = document.objects.dict(dict, key) ?? dict.set(key, new Map()).get(key);
    const written = `/${last} ${value} >>`.replaceAll('%', ' ').replace(/@(\w+)/g, (_, name) => ` ${number(name)} 0 R`);
    for (const entry of new Syntax(Buffer.from(written)).dict('>>')) dict.set(...entry);
  }
  const sections = readSections(new Source(document, { ...SETTINGS, version }), SETTINGS);
  return flatten([...sections.values()].flat())
    .map(lineOf)
    .join('\n');
}
