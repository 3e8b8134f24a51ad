import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../../../scripts/chromium.mjs';
import { ROOT, scratch } from '../../support/run.js';
import { add, taggedPdf } from './fixture.js';
import { brief, compare, qpdf, sectionOf, snapshotOf } from './support.js';

const WRAPPED = 'An efficient office finds that a well-known paragraph, with “quotes” in it, wraps around its lines.';
const PAGE = `<!doctype html><html lang="en-GB"><meta charset="utf-8"><title>Harvest</title>
<h1>Größe über alles</h1><p style="width: 12em; text-align: justify">${WRAPPED}</p>
<p style="letter-spacing: 3px">Spaced out</p><p dir="rtl" lang="he">שלום עולם 123</p><p>Say שלום עולם twice</p>
<svg role="img" aria-label="A round fruit ✓" width="20" height="20"><circle r="9" cx="10" cy="10" /></svg>
<table border="1"><tr><th scope="col">Total<tr><td>1,238.50</table><a href="https://example.org/a">More</a>`;

let printed: Record<string, Buffer>;
beforeAll(async () => {
  const browser = await launchChromium();
  const page = await browser.newPage();
  const print = async (html, tagged = true) => {
    await page.setContent(html);
    return page.pdf({ tagged });
  };
  printed = {
    base: await print(PAGE),
    narrower: await print(PAGE.replace('12em', '9em')),
    edited: await print(PAGE.replace('<table', '<p>New</p><table').replace('/a"', '/b"').replaceAll('h1', 'h2')),
    untagged: await print(PAGE, false),
  };
  await browser.close();
});

test("Chromium's text and alt text are read as they were written", async () => {
  const tags = sectionOf(await snapshotOf(printed.base), 'tags').join('\n');
  const texts = [
    'Größe über alles',
    WRAPPED,
    'Spaced out',
    'שלום עולם 123',
    'Say שלום עולם twice',
    'Total',
    '1,238.50',
    'More',
  ];
  expect([...tags.matchAll(/> "(.*?)"/g)].map(([, text]) => text)).toEqual(texts);
  expect(tags).toContain('alt="A round fruit ✓"');
  expect(tags).toContain('scope=Column');
});

test("other line breaks, and object streams, leave Chromium's snapshot as it is", async () => {
  const base = await snapshotOf(printed.base);
  expect(await snapshotOf(printed.narrower)).toBe(base);
  expect(await snapshotOf(qpdf(printed.base, '--object-streams=generate'))).toBe(base);
});

test("edits to a web page are found in Chromium's PDF, and nothing else is", async () => {
  const base = await snapshotOf(printed.base);
  expect(brief(compare(base, await snapshotOf(printed.edited)))).toEqual([
    'tags changed Document/H2 (tag type changed)',
    'tags added Document/P[5]',
    'annotations changed annotation Link/action',
  ]);
  const lost = brief(compare(base, await snapshotOf(printed.untagged)));
  expect(lost.filter((change) => /^(tags|untagged) /.test(change))).toEqual([
    'tags removed Document (content turned untagged)',
  ]);
});

test("LibreOffice's text and alt text are read as they were written", async () => {
  const pdf = readFileSync(join(ROOT, 'fixtures/structure/libreoffice.pdf'));
  const tags = sectionOf(await snapshotOf(pdf), 'tags').join('\n');
  for (const text of [
    '<H1> "Harvest notes"',
    `"${WRAPPED}"`,
    '"Größe über alles" page=1 language=de-DE',
    '"שלום עולם"',
    '"1,238.50"',
  ]) {
    expect(tags).toContain(text);
  }
  expect(tags).toContain('<Figure> page=1 alt="A red square ✓"');
});

test('the mutation script tries each of its mutations, and finds it', async () => {
  const folder = scratch({ 'a.pdf': taggedPdf(add('page1', '/Resources @resources')) });
  const { stdout } = await execa(process.execPath, [join(ROOT, 'scripts/mutate-structure.mjs'), folder]);
  expect(stdout.match(/^ +1\/1 {2}found/gm)).toHaveLength(21);
});
