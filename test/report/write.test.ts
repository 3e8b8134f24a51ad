import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prepareOutputs, writeReports } from '../../src/report/write.js';
import { older } from '../support/released.js';
import { scratch } from '../support/run.js';
import { page, pair } from './samples.js';

test('each requested report is written, in folders that are made for it', async () => {
  const folder = join(scratch(), 'new');
  const starts = { json: '{', html: '<!doctype', junit: '<?xml', markdown: '## ', diffPdf: '%PDF' };
  const outputs = Object.fromEntries(Object.keys(starts).map((name) => [name, join(folder, name)]));
  prepareOutputs(outputs, []);
  expect(existsSync(folder)).toBe(false);
  await writeReports(pair([page(1)]), outputs);
  for (const [name, start] of Object.entries(starts)) {
    expect(readFileSync(outputs[name], 'latin1').slice(0, start.length)).toBe(start);
  }
});

test('two reports cannot share a path, under any name', () => {
  const folder = scratch();
  const [json, link] = [join(folder, 'out'), join(folder, 'link')];
  symlinkSync(json, link);
  expect(() => prepareOutputs({ json, junit: link }, [])).toThrow('--json and --junit both name');
  expect(() => prepareOutputs({ json, saveFailures: json }, [])).toThrow('--save-failures and --json both name');
  expect(() => prepareOutputs({ keepRendered: json, saveFailures: json }, [])).not.toThrow();
});

test('an input is never taken for an older report, while the real older reports go', () => {
  const folder = scratch({ 'a.pdf': 'input', 'old.html': older('pair.html') });
  const input = join(folder, 'a.pdf');
  expect(() => prepareOutputs({ json: input, html: join(folder, 'old.html') }, [input])).toThrow('it is the input');
  expect(readdirSync(folder)).toEqual(['a.pdf']);
});
