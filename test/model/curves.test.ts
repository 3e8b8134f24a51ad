import { expect, test } from 'vitest';
import { flattenCubic } from '../../src/model/curves.js';
import { distanceTo } from '../document/pdf/support/fonts.js';
import { seeded } from '../support/pdf.js';

test.each([1, 0.01])('lines stay within %f of the curve, and end where it does', (tolerance) => {
  const random = seeded(7);
  for (let round = 0; round < 30; round++) {
    const points = Array.from({ length: 8 }, () => 100 * random());
    const line = points.slice(0, 2);
    flattenCubic(line, ...points.slice(2), tolerance);
    expect(line.slice(-2)).toEqual(points.slice(-2));
    for (let t = 0; t < 1; t += 0.013) {
      const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
      const along = (axis) => weights.reduce((sum, weight, index) => sum + weight * points[2 * index + axis], 0);
      expect(distanceTo([line], along(0), along(1))).toBeLessThanOrEqual(tolerance);
    }
  }
});

test('a straight curve is one line, and a huge one has a bounded number', () => {
  const [straight, huge] = [
    [0, 0],
    [0, 0],
  ];
  flattenCubic(straight, 1, 1, 2, 2, 3, 3, 0.01);
  flattenCubic(huge, 1e30, 0, 0, 1e30, 1, 1, 0.01);
  expect(straight).toEqual([0, 0, 3, 3]);
  expect(huge.length).toBeLessThan(5000);
});
