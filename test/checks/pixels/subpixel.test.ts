import { expect, test } from 'vitest';
import { planSlices } from '../../../src/checks/pixels/second-look/plan-slices.js';
import { withArena } from '../../../src/raster/kernels.js';
import { framesOf, range } from './reference.js';

/** One row with a stroke drawn by exact coverage, as FreeType draws. */
function stroke(left, width, ink = 0, paper = 255) {
  const coverage = (x) => Math.max(0, Math.min(x + 1, left + width) - Math.max(x, left));
  return {
    width: 80,
    height: 1,
    data: range(240).map((at) => Math.round(paper + (ink - paper) * coverage(Math.floor(at / 3)))),
  };
}

/** One row with the given levels of ink, from its twentieth pixel on. */
function inked(...levels) {
  return { width: 80, height: 1, data: range(240).map((at) => 255 - (levels[Math.floor(at / 3) - 20] ?? 0)) };
}

function isSlide(original, candidate) {
  return withArena((arena) => {
    const frames = framesOf(arena, { original, candidate });
    const mask = arena.allocateZeroed(80);
    arena.kernels.markBeyondSubpixel(frames.original.address, frames.candidate.address, 80, 0, 1, mask);
    return !arena.bytes(mask, 80).includes(1);
  });
}

test.each([
  ['a quarter of a pixel to the right', stroke(20.1, 1.4), stroke(20.35, 1.4), true],
  ['half a pixel to the left, light on dark', stroke(20.6, 9, 240, 30), stroke(20.1, 9, 240, 30), true],
  ['ink that arrives faintly across a stem', inked(148, 255, 250, 13), inked(144, 255, 252, 16), true],
  ['as much ink that came from nowhere', inked(148, 255, 250, 13), inked(148, 255, 252, 16), false],
  ['more ink than the other edge lost', inked(148, 255, 250, 13), inked(144, 255, 252, 22), false],
  ['a whole pixel', stroke(20, 2), stroke(21, 2), false],
  ['a pale stroke by three pixels', stroke(20, 4, 243), stroke(23, 4, 243), false],
  ['a stroke a tenth of a pixel wider', stroke(20.1, 1.4), stroke(20.1, 1.5), false],
  ['black turned dark grey', stroke(20.1, 1.4), stroke(20.35, 1.4, 38), false],
  ['a faint speck', stroke(20, 0), stroke(20, 1, 249), false],
])('the first look on %s', (_, original, candidate, slid) => {
  expect(isSlide(original, candidate)).toBe(slid);
});

const square = (x, y) => ({ x, y, width: 50, height: 50 });

test('doubts far apart get a slice each, and close ones share one', () => {
  const page = { x: 0, y: 0, width: 5100, height: 6600 };
  expect(planSlices([square(100, 100), square(4000, 400)], 10, page).map(({ box }) => box)).toEqual([
    { x: 90, y: 90, width: 3970, height: 370 },
  ]);
  expect(planSlices([square(100, 100), square(4000, 6000)], 10, page).map(({ box }) => box.width)).toEqual([70, 70]);
});

test('doubts down both margins get a slice each, without the page between them', () => {
  const page = { x: 0, y: 0, width: 5100, height: 6600 };
  const margins = Array.from({ length: 120 }, (_, index) => square(index % 2 ? 100 : 4900, 100 + 50 * index));
  expect(planSlices(margins, 10, page).map(({ box, parts }) => [box.width, parts.length])).toEqual([
    [70, 60],
    [70, 60],
  ]);
});

test('a doubt as large as an A0 page is covered once, in slices that fit in memory', () => {
  const page = { x: 0, y: 0, width: 19866, height: 28087 };
  const slices = planSlices([page], 60, page);
  expect(Math.max(...slices.map(({ box }) => box.width * box.height))).toBeLessThanOrEqual(16e6);
  expect(slices.flatMap(({ parts }) => parts).reduce((sum, part) => sum + part.width * part.height, 0)).toBe(
    page.width * page.height,
  );
});
