import { expect, test } from 'vitest';
import { boxesOnPage, parseBoxes } from '../../src/model/ignored-boxes.js';
import { includesPage, parsePageList } from '../../src/model/page-list.js';
import { compilePatterns } from '../../src/model/patterns.js';

test('a page list takes single pages, ranges and open ends', () => {
  const ranges = parsePageList('-2, 4 - 5,7,10-');
  const pages = Array.from({ length: 12 }, (_, index) => index + 1);
  expect(pages.filter((page) => includesPage(ranges, page))).toEqual([1, 2, 4, 5, 7, 10, 11, 12]);
});

test.each(['', '0', '3-2', '-', '1,,2', '1 2', 'a', '1.5'])('the page list %j is refused', (list) => {
  expect(() => parsePageList(list)).toThrow(
    `--pages must list pages from 1, such as 1-3,7,10- or 1,last, not "${list}".`,
  );
});

test('an ignored box has units, and applies to its pages or to all', () => {
  const boxes = parseBoxes(['2,4-:1in,2.54cm,25.4mm,.5', '0,0,10pt,10']);
  expect(Object.values(boxes[0].box)).toEqual([72, 72, 72, 0.5].map((points) => expect.closeTo(points)));
  expect([1, 2, 3, 9].map((page) => boxesOnPage(boxes, page, 9).length)).toEqual([1, 2, 1, 2]);
});

test.each(['1,2,3', '1,2,3,4,5', '1,2,0,4', '1px,2,3,4', ',2,3,4', 'x:1,2,3,4'])('the box %j is refused', (box) => {
  expect(() => parseBoxes([box])).toThrow(/--ignore must/);
});

test('a pattern knows Unicode properties, and a broken one is named with its fault', () => {
  expect('é1ü'.match(compilePatterns(['\\p{L}'])[0])).toEqual(['é', 'ü']);
  expect(() => compilePatterns(['a('])).toThrow(/^--ignore-text must be .* not "a\(": Unterminated group\.$/);
});
