// What holds for every format: it shows the whole model, and outside text stays text.
import { execFileSync } from 'node:child_process';
import { DOMParser } from '@xmldom/xmldom';
import { expect, test } from 'vitest';
import { printable } from '../../src/model/printable.js';
import { renderDiffPdf } from '../../src/report/diff-pdf/diff-pdf.js';
import { toView } from '../../src/report/html/to-view.js';
import { renderJunit } from '../../src/report/junit.js';
import { renderMarkdown } from '../../src/report/markdown.js';
import { reportLines } from '../../src/report/terminal.js';
import { everything, HOSTILE, unequalCounts } from './samples.js';

const xmlText = (xml) => {
  const root = new DOMParser({ onError: (_, message) => expect.fail(message) }).parseFromString(xml, 'text/xml');
  return [...root.getElementsByTagName('*')]
    .flatMap((node) => [node.textContent, ...[...node.attributes].map(({ value }) => value)])
    .join('\n');
};

const TEXT_OF = {
  terminal: (report) => reportLines(report, { colour: false, quiet: false }).join('\n'),
  JUnit: (report) => xmlText(renderJunit(report)),
  Markdown: renderMarkdown,
  HTML: (report) => JSON.stringify(toView(report)),
  'diff PDF': async (report) => String(execFileSync('pdftotext', ['-', '-'], { input: await renderDiffPdf(report) })),
};

test.each(Object.keys(TEXT_OF))('the %s report shows everything in the model', async (format) => {
  const names = [];
  const whole = everything((name) => {
    names.push(name);
    return name;
  });
  const text = `${await TEXT_OF[format](whole)}\n${await TEXT_OF[format](whole.files[1].report)}`;
  const pathsAsGiven = ['original-name', 'candidate-name'];
  expect(names.filter((name) => !text.includes(name) && !pathsAsGiven.includes(name))).toEqual([]);
  expect(text).toMatch(/appearance was\snot\schecked/);
  expect(text).toContain('page 4 of the candidate is new');
  expect(text).toContain('moved 1 pt right and 2.5 pt up');
  expect(text.indexOf('harm')).toBeLessThan(text.indexOf('plain-path'));
});

test.each(Object.keys(TEXT_OF))('the %s report says that page counts differ', async (format) => {
  expect(await TEXT_OF[format](unequalCounts())).toContain('Page counts differ: 3 and 4.');
});

test.each(Object.keys(TEXT_OF))('control characters are spelt out in the %s report', async (format) => {
  const whole = everything(() => 'a\x1b\r\0\u202e\u2028b');
  for (const report of [whole, whole.files[1].report]) {
    const text = await TEXT_OF[format](report);
    expect(text.replace(/\\+/g, '\\')).toContain('a\\u001b\\u000d\\u0000\\u202e\\u2028b');
    expect(text.replace(/[\n\f]/g, '')).toBe(printable(text.replace(/[\n\f]/g, '')));
  }
});

test('markup stays text in JUnit', () => {
  const xml = renderJunit(everything(() => HOSTILE));
  expect(xmlText(xml)).toContain(printable(HOSTILE));
  const tags = (text) => text.match(/<[^\s>]+/g);
  expect(tags(xml)).toEqual(tags(renderJunit(everything())));
});

test('markup stays text in Markdown', () => {
  const markdown = renderMarkdown(everything(() => HOSTILE));
  // As CommonMark reads a line: an escape, or a run of backticks up to the next run of the same length.
  const active = markdown.replace(/\\[^\w\s]|(`+)(?!`).*?(?<!`)\1(?!`)/g, '').replace(/^\*\*(.*)\*\*$/gm, '$1');
  expect(active).toContain('onerror');
  expect(active.match(/[<>`*[\]@]|http/g)).toBeNull();
});
