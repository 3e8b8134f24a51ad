import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allowedDrift } from '../../../src/model/drift.js';
import '../../../src/checks/pixels/measure.js';
import { NO_MASKS } from '../../../src/masks/geometry.js';
import { mapSides } from '../../../src/model/sides.js';
import { TASKS } from '../../../src/raster/offload.js';
import { encodePng } from '../../../src/raster/png.js';
import { scratch } from '../../support/run.js';

const SIZE = { width: 90, height: 901 };
const PAGE = { x: 0, y: 0, ...SIZE };

const between = (min, max) => fc.noBias(fc.integer({ min, max }));
const marks = fc.record({
  x: between(0, SIZE.width - 1),
  y: between(0, SIZE.height - 1),
  width: between(1, 20),
  height: between(1, 78),
  level: between(0, 250),
});

function paint(boxes) {
  const pixels = Buffer.alloc(SIZE.width * SIZE.height * 3, 255);
  for (const { x, y, width, height, level } of boxes) {
    for (let row = y; row < Math.min(y + height, SIZE.height); row++)
      pixels.fill(level, (row * SIZE.width + x) * 3, (row * SIZE.width + Math.min(x + width, SIZE.width)) * 3);
  }
  return pixels;
}

const ENCODERS = {
  ppm: (pixels) => pixels,
  png: (pixels) => encodePng(pixels, SIZE, 3),
};

/** PNG frames are always read whole, and PPM frames only around what differs. */
async function measureBothWays(boxes, { blur = 0.5, tolerance = 0.33 } = {}) {
  const drift = allowedDrift(tolerance, { original: SIZE, candidate: SIZE }, false);
  const job = {
    dpi: 150,
    masks: NO_MASKS,
    shift: { x: 0, y: 0 },
    align: 0,
    score: { tile: 100, blur, localThreshold: 0.98 },
    look: { drift, steady: [PAGE], unsteady: [], replaced: [], aligned: false },
  };
  const as = (format) => {
    const folder = scratch(mapSides((side) => ENCODERS[format](paint(boxes[side]))));
    return TASKS.measure({
      ...job,
      files: mapSides((side) => ({ path: join(folder, side), format, offset: 0, ...SIZE })),
    });
  };
  const [band, whole] = [await as('ppm'), await as('png')];
  expect(band).toEqual(whole);
  return band;
}

test('a band measures exactly as the whole page does', async () => {
  const edits = fc.constantFrom(
    () => [],
    (mark) => [mark],
    (mark) => [{ ...mark, y: mark.y + 1 }],
    (mark) => [{ ...mark, level: mark.level + 5 }],
    (mark) => [mark, { ...mark, y: SIZE.height - 1 - mark.y }],
  );
  const options = fc.record({ blur: fc.constantFrom(0, 0.5, 3, 20), tolerance: fc.constantFrom(0.33, 6) });
  const property = async (kept, mark, edit, chosen) => {
    await measureBothWays({ original: [...kept, mark], candidate: [...kept, ...edit(mark)] }, chosen);
  };
  await fc.assert(fc.asyncProperty(fc.array(marks), marks, edits, options, property), { seed: 1, numRuns: 150 });
});

test.each([0, 63, 64, SIZE.height - 1])('one pixel in row %i is found', async (y) => {
  const { spots } = await measureBothWays({ original: [], candidate: [{ x: 89, y, width: 1, height: 1, level: 0 }] });
  expect(spots).toHaveLength(1);
});
