import { describe, expect, test } from 'vitest';
import { judge, shifted } from '../../support/judge.js';
import { text } from '../../support/pdf.js';

/** The words touch the rule and the bar, and the dot lies on the bar. */
function scene({ total = '1,237.80', colour = '0 0 0.8', bar = 60, line = 0.5, dot = true, by = 0 } = {}) {
  const moving = `${text(`Total ${total}`, 20, 100, 10)} ${colour} rg 20 80 ${bar} 21 re f
    ${line} w 20 74 m 120 74 l S ${dot ? '1 0 0 rg 30 85 3 3 re f' : ''}`;
  return `0 G 1 w 10 103 m 230 103 l S ${shifted(moving, by, -by)} ${text('Stays here', 30, 40, 10)}`;
}

describe.each([
  [5.7, 3],
  ['1in', 0],
  ['1in', 55],
])('with a tolerance of %s and a move of %d pt', (tolerance, by) => {
  test('the move passes, over whatever it touches', async () => {
    expect((await judge(scene(), scene({ by }), { tolerance })).verdict).toBe('PASS');
  });

  test.each([
    { total: '1,287.80' },
    { total: '1,273.80' },
    { colour: '0 0.1 0.8' },
    { dot: false },
    { bar: 62 },
    { line: 0.75 },
  ])('%j fails', async (change) => {
    expect((await judge(scene(), scene({ ...change, by }), { tolerance })).verdict).toBe('FAIL');
  });
});

test('a move beyond a wide tolerance fails', async () => {
  const { regions } = await judge(scene(), scene({ by: 9 }), { tolerance: '3mm' });
  expect(regions.map(({ kind }) => kind)).toContain('moved');
});

test.each([
  [{ by: 20 }, 'PASS'],
  [{ bar: 80 }, 'FAIL'],
])('beside a masked value that grew, %j gives %s', async ({ by = 0, bar = 40 }, verdict) => {
  const due = (number, width) => `${text(`No ${number} due`, 20, 100)} 20 90 ${width} 8 re f`;
  const options = { tolerance: '1in', ignoreText: [/\d+/] };
  expect((await judge(due(12, 40), shifted(due(123, bar), by, -by), options)).verdict).toBe(verdict);
});
