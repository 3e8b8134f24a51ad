import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { isJpegCutShort } from '../../../../src/document/pdf/damage/jpeg.js';
import { sampler } from '../support/sampler.js';

const END = Buffer.from([0xff, 0xd9]);
const ROWS = 200;
const draw = (...options) => execFileSync('pdftoppm', ['-r', '72', '-jpeg', ...options, '-'], { input: sampler() });
const cut = (jpeg) => jpeg.subarray(0, Math.floor(jpeg.length * 0.7));

describe.each([
  ['colour', []],
  ['grey', ['-gray']],
  ['optimised', ['-jpegopt', 'optimize=y,quality=100']],
])('a %s JPEG', (_, options) => {
  const jpeg = draw(...options);

  test('is whole with or without its end marker', () => {
    expect(isJpegCutShort(jpeg, ROWS)).toBe(false);
    expect(isJpegCutShort(jpeg.subarray(0, -2), ROWS)).toBe(false);
  });

  test('is cut short even if an end marker was added', () => {
    expect(isJpegCutShort(cut(jpeg), ROWS)).toBe(true);
    expect(isJpegCutShort(Buffer.concat([cut(jpeg), END]), ROWS)).toBe(true);
  });

  test('is cut short if it is narrower than its image', () => {
    expect([200, 201].map((columns) => isJpegCutShort(jpeg, ROWS, columns))).toEqual([false, true]);
  });

  test('needs only the rows that the page shows', () => {
    expect(isJpegCutShort(cut(jpeg), 16)).toBe(false);
  });

  test('is cut short anywhere in its header', () => {
    for (let length = 0; length < 400; length += 7) expect(isJpegCutShort(jpeg.subarray(0, length), ROWS)).toBe(true);
  });
});

test('a progressive JPEG is judged by its end marker', () => {
  const jpeg = draw('-jpegopt', 'progressive=y');
  expect(isJpegCutShort(jpeg, ROWS)).toBe(false);
  expect(isJpegCutShort(cut(jpeg), ROWS)).toBe(true);
});

test('a JPEG with restart markers needs every interval', () => {
  // Three flat blocks side by side. Each is two one-bit codes, then padding.
  const table = (id) => `ffc40014${id}01${'00'.repeat(16)}`;
  const header = `ffd8 ffc0000b080008001801011100 ${table('00')} ${table('10')} ffdd00040001 ffda0008010100003f00`;
  const jpeg = (scan) => Buffer.from(`${header} ${scan} ffd9`.replaceAll(' ', ''), 'hex');
  expect(isJpegCutShort(jpeg('3f ffd0 3f ffd1 3f'), 8)).toBe(false);
  expect(isJpegCutShort(jpeg('3f ffd0 ffd1 3f'), 8)).toBe(true);
  expect(isJpegCutShort(jpeg('3f'), 8)).toBe(true);
});
