import { describe, expect, test } from 'vitest';
import { jpegStep } from '../../../src/document/pdf/damage/jpeg-quality.js';
import { makePdf } from '../../support/pdf.js';
import { ARTWORK, CHANGES, scanner } from './scans.js';
import { EVERYWHERE, look, pdftoppm } from './slices.js';

function lookAtScans(original, candidate, dpi) {
  const step = Math.max(original.step, candidate.step);
  return look(original, candidate, { lossy: [{ box: EVERYWHERE, pixel: 72 / dpi, step }] });
}

const QUALITIES = [
  [85, 60],
  [95, 50],
];

describe.each([
  { backdrop: 'white', dpi: 100, seed: 1, grey: true },
  { backdrop: 'white', dpi: 150, seed: 2 },
  { backdrop: 'paper', dpi: 200, seed: 3, grey: true },
  { backdrop: 'paper', dpi: 300, seed: 4 },
  { backdrop: 'photo', dpi: 150, seed: 5 },
  { backdrop: 'white', dpi: 200, seed: 6, artwork: ARTWORK },
])('$backdrop at $dpi dpi', (options) => {
  test.each([...QUALITIES, [0, 55]])('is the same at quality %i and %i', async (fine, coarse) => {
    const scan = scanner(options);
    const original = scan(fine);
    expect(await lookAtScans(original, scan(coarse), options.dpi)).toEqual([]);
    expect(await lookAtScans(original, scan(coarse, { drift: [0.17, -0.22] }), options.dpi)).toEqual([]);
  });
});

describe.each([
  { dpi: 100, seed: 7, qualities: [95, 85] },
  { dpi: 150, seed: 8, qualities: [85, 60] },
  { dpi: 300, seed: 9, qualities: [95, 50] },
])('a scan of $dpi dpi at qualities $qualities', ({ dpi, seed, qualities: [fine, coarse] }) => {
  test.each(Object.keys(CHANGES))('shows a %s', async (name) => {
    const scan = scanner({ backdrop: 'white', dpi, seed });
    expect(await lookAtScans(scan(fine), scan(coarse, CHANGES[name]), dpi)).not.toEqual([]);
  });
});

describe('jpegStep', () => {
  const jpeg = (quality) => pdftoppm(makePdf(['']), '-r', 10, '-jpeg', '-jpegopt', `quality=${quality}`);
  const segment = (marker, body) =>
    Buffer.from([0xff, marker, (body.length + 2) >> 8, (body.length + 2) & 255, ...body]);
  const withFirst = (data, first) => Buffer.concat([data.subarray(0, 2), first, data.subarray(2)]);

  // The table of brightness in the JPEG standard's annex K, which is quality 50, sums to 3688.
  test('is the mean of the table of brightness', () => {
    expect([100, 50].map((quality) => jpegStep(jpeg(quality)))).toEqual([1, 3688 / 64]);
  });
  test("is not a thumbnail's", () => expect(jpegStep(withFirst(jpeg(100), segment(0xe1, jpeg(50))))).toBe(1));
  test('reads a table of 16 bits', () => {
    expect(jpegStep(withFirst(jpeg(50), segment(0xdb, [0x10, ...Array(128).fill(1)])))).toBe(257);
  });
  test('is 0 where there is no whole table', () => {
    expect([Buffer.from('no JPEG'), jpeg(50).subarray(0, 40)].map(jpegStep)).toEqual([0, 0]);
  });
});
