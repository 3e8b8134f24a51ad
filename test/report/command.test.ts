// The built command, with every report at once.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import schema from '../../schemas/report.schema.json' with { type: 'json' };
import { makePdf, text } from '../support/pdf.js';
import { runCli, scratch } from '../support/run.js';
import { useBrowser } from './browser.js';

const open = useBrowser();
const REPORTS = [
  '--json',
  'r.json',
  '--html',
  'r.html',
  '--junit',
  'r.xml',
  '--markdown',
  'r.md',
  '--diff-pdf',
  'r.pdf',
];

async function compare(files, ...options) {
  const cwd = scratch(files);
  const { exitCode, stdout, stderr } = await runCli([...Object.keys(files), ...REPORTS, ...options], { cwd });
  expect(stderr).toBe('');
  const tool = (name, ...args) => String(execFileSync(name, args, { cwd }));
  return {
    exitCode,
    stdout,
    tool,
    path: (name) => join(cwd, name),
    read: (name) => readFileSync(join(cwd, name), 'utf8'),
  };
}

test('a changed digit on a turned page is in every report, and the viewer gives a flag that ignores it', async () => {
  const invoice = (total) => makePdf(['', { content: text(`Total ${total}`), entries: '/Rotate 90' }]);
  const run = await compare({ 'a.pdf': invoice('1,238.50'), '<b>&\x1b.pdf': invoice('1,288.50') });
  expect(run.exitCode).toBe(1);
  const sentence = /text changed at \(\d+, \d+\), \d+×\d+ pt: `?"1,238.50" → "1,288.50"/;
  for (const report of [run.stdout, run.read('r.md'), run.read('r.xml').replaceAll('&quot;', '"')]) {
    expect(report).toMatch(sentence);
    expect(report).not.toContain('\x1b');
  }
  const validate = new Ajv().compile(schema);
  validate(JSON.parse(run.read('r.json')));
  expect(validate.errors).toBeNull();
  expect(run.tool('pdfinfo', 'r.pdf')).toMatch(/^Pages: +1$.*^Page size: +612 x 792 .*^Page rot: +90/ms);
  const tab = await open(run.path('r.html'));
  expect(await tab.locator('.subject').textContent()).toBe('a.pdf → <b>&\\u001b.pdf');
  await tab.getByAltText('Close-up of the candidate').waitFor();

  await tab.getByRole('button', { name: /^Ignore:/ }).click();
  const flag = await tab.getByLabel('Flag that ignores this box').inputValue();
  const masked = await runCli([run.path('a.pdf'), run.path('<b>&\x1b.pdf'), ...flag.split(' ')]);
  expect([masked.exitCode, masked.stdout]).toEqual([0, expect.stringContaining('masked by "2:')]);
});

test('a full page with two small changes costs little more than one picture, and is shown exactly', async () => {
  const lines = Array.from({ length: 60 }, (_, line) =>
    text(`${line ** 7} quick brown foxes `.repeat(3), 40, 740 - 12 * line, 10),
  );
  const body = lines.join('');
  const files = { 'a.pdf': makePdf([body]), 'b.pdf': makePdf([body + text('top', 72, 770) + text('bottom', 72, 10)]) };
  const run = await compare(files, '--keep-rendered', 'kept');
  const [original, candidate] = run.read('r.html').match(/id="png-[^<]*/g);
  expect(candidate.length).toBeLessThan(original.length / 10);
  const tab = await open(run.path('r.html'));
  const url = await tab.getByAltText('Page 1, candidate').getAttribute('src');
  const shown = decode(Buffer.from(url.split(',')[1], 'base64'));
  const drawn = decode(readFileSync(run.path('kept/candidate-0001.png')));
  expect([shown.width, shown.height]).toEqual([drawn.width, drawn.height]);
  let wrong = 0;
  for (let at = 0; at < drawn.width * drawn.height; at++) {
    if (shown.data[at * shown.channels] !== drawn.data[at * drawn.channels]) wrong++;
  }
  expect(wrong).toBe(0);
});

test('unequal page counts are in every report, and one with pictures pairs the pages', async () => {
  const run = await compare({ 'a.pdf': makePdf([text('one')]), 'b.pdf': makePdf([text('one'), text('two')]) });
  expect(run.exitCode).toBe(1);
  for (const report of [run.stdout, ...['r.html', 'r.xml', 'r.md'].map(run.read), run.tool('pdfinfo', 'r.pdf')]) {
    expect(report).toContain('1 page became 2');
  }
  expect(JSON.parse(run.read('r.json')).results.map(({ pairing }) => pairing)).toEqual(['paired', 'inserted']);
});
