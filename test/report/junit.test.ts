import { DOMParser } from '@xmldom/xmldom';
import { expect, test } from 'vitest';
import { renderJunit } from '../../src/report/junit.js';
import { errorPage, failedPage, file, page, pair, suite, unequalCounts, unopened } from './samples.js';

function read(report) {
  const root = new DOMParser().parseFromString(renderJunit(report), 'text/xml').documentElement;
  const cases = [...root.getElementsByTagName('testcase')].map((node) => {
    const outcome = [...node.childNodes].find(({ tagName }) => tagName && tagName !== 'system-out');
    const parts = [
      node.getAttribute('classname'),
      node.getAttribute('name'),
      outcome?.tagName,
      outcome?.getAttribute('message'),
    ];
    return parts.filter(Boolean).join(' | ');
  });
  return { cases, counts: ['tests', 'failures', 'errors', 'skipped'].map((name) => Number(root.getAttribute(name))) };
}

test('each page is a test case', () => {
  expect(read(pair([page(1), failedPage(2), errorPage(3)]))).toEqual({
    counts: [3, 1, 1, 0],
    cases: [
      'b_pdf | Page 1',
      'b_pdf | Page 2 | failure | text changed at (100, 80), 48×12 pt: "1,238.50" → "1,288.50"',
      'b_pdf | Page 3 | error | Poppler could not draw it',
    ],
  });
});

test('a failure that no page accounts for is a test case too', () => {
  expect(read(unequalCounts()).cases).toEqual(['b_pdf | Document | failure | Page counts differ: 3 and 4.']);
  const doubted = pair([failedPage(1)], { problems: [{ level: null, message: 'No text.' }] });
  expect(read(doubted).cases[0]).toBe('b_pdf | Document | error | No text.');
});

test('files without a report fail, err, pass or are skipped as their verdict says', () => {
  const files = ['FAIL', 'ERROR', 'SKIP', 'PASS'].map((verdict) => unopened(`${verdict}.pdf`, verdict, 'why'));
  expect(read(suite([file('true', pair([page(1)])), ...files]))).toEqual({
    counts: [5, 1, 1, 1],
    cases: [
      'true | Page 1',
      'FAIL_pdf | Document | failure | why',
      'ERROR_pdf | Document | error | why',
      'SKIP_pdf | Document | skipped | why',
      'PASS_pdf | Document',
    ],
  });
});
