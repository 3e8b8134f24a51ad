import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import oracle from '../../../fixtures/ssim/scores.json' with { type: 'json' };
import { drawSsimMap, scoreFrames } from '../../../src/checks/pixels/scores.js';
import { differingCells } from '../../../src/raster/cells.js';
import { withArena } from '../../../src/raster/kernels.js';
import { encodePng } from '../../../src/raster/png.js';
import { alignFrames, lumaOf } from '../../../src/raster/shift.js';
import { ROOT } from '../../support/run.js';
import * as plain from './reference.js';

/** Holds for seeded pairs of images, and whatever else is drawn from `extras`. */
function forAllPairs(check, ...extras) {
  const property = (images, ...rest) =>
    withArena((arena) => check({ arena, images, frames: plain.framesOf(arena, images) }, ...rest));
  fc.assert(fc.property(plain.imagePairs, ...extras, property), { seed: 1, numRuns: 40 });
}

const largestGap = (a, b) => Math.max(...Array.from(a, (value, index) => Math.abs(value - b[index])));

test.each(oracle.cases)(
  "$name scores within 1e-5 of scikit-image's, with tiles of $options.tile",
  ({ name, options, scores }) => {
    const read = (side) => decode(readFileSync(join(ROOT, 'fixtures/ssim', `${name}-${side}.png`)));
    const ours = withArena((arena) =>
      scoreFrames(arena, plain.framesOf(arena, { original: read('original'), candidate: read('candidate') }), options),
    );
    for (const [key, score] of Object.entries(scores)) expect(Math.abs(ours[key] - score), key).toBeLessThan(1e-5);
  },
);

test('luma equals its definition', () => {
  forAllPairs(({ arena, images, frames }) => {
    const { address, width, height } = lumaOf(arena, frames.original);
    expect(largestGap(arena.bytes(address, width * height), plain.luma(images.original).data)).toBe(0);
  });
});

test('an image is grey unless any one byte differs from the others of its pixel', () => {
  withArena((arena) => {
    const [count, address] = [37, arena.allocate(200)];
    const bytes = arena.bytes(address, 200);
    const isGreyWith = (odd) => {
      for (let at = 0; at < bytes.length; at++) bytes[at] = 5 * Math.floor(at / 3) + Number(at === odd);
      return Boolean(arena.kernels.isGrey(address, count));
    };
    expect(plain.range(bytes.length).filter((odd) => !isGreyWith(odd))).toEqual(plain.range(3 * count));
  });
});

test('the global and the tile scores equal their definitions', () => {
  forAllPairs(
    ({ arena, images, frames }, tile) => {
      const map = plain.ssimMap(plain.luma(images.original), plain.luma(images.candidate));
      const tiles = plain.tileMeans(map, tile);
      const rank = 0.01 * (tiles.length - 1);
      const scores = scoreFrames(arena, frames, { tile, blur: 0, localThreshold: 0.731 });
      // Sums are exact, so the error is that of a few operations on 24-bit floats.
      expect(scores.ssim).toBeCloseTo(plain.globalMean(map), 5);
      expect(scores.ssim_blur).toBe(scores.ssim);
      expect(scores.local_min).toBeCloseTo(tiles[0], 5);
      expect(scores.local_p01).toBeCloseTo(
        tiles[Math.floor(rank)] * (1 - (rank % 1)) + tiles[Math.ceil(rank)] * (rank % 1),
        5,
      );
      expect(scores.local_bad_fraction).toBe(tiles.filter((mean) => mean < 0.731).length / tiles.length);
    },
    fc.integer({ min: 5, max: 150 }),
  );
});

test('the blurred score equals its definition, also where the blur is wider than the image', () => {
  forAllPairs(
    ({ arena, images, frames }, blur) => {
      const [a, b] = [images.original, images.candidate].map((image) => plain.blur(plain.luma(image), blur));
      // A value within a float's error of a half may round the other way.
      expect(scoreFrames(arena, frames, { tile: 128, blur, localThreshold: 1 }).ssim_blur).toBeCloseTo(
        plain.globalMean(plain.ssimMap(a, b)),
        4,
      );
    },
    fc.constantFrom(0.1, 0.5, 1.3, 4),
  );
});

test('the picture of the map is the map, and white where the images are alike', () => {
  forAllPairs(({ arena, images, frames }) => {
    const { data } = plain.ssimMap(plain.luma(images.original), plain.luma(images.candidate));
    const picture = arena.bytes(drawSsimMap(arena, frames), data.length);
    expect(
      largestGap(
        picture,
        data.map((score) => 255 * Math.max(score, 0)),
      ),
    ).toBeLessThan(0.501);
  });
});

test('the amplified difference is eight times the difference, up to white', () => {
  forAllPairs(({ arena, images, frames }) => {
    const { length } = images.original.data;
    const out = arena.allocate(length);
    arena.kernels.amplifyDifference(frames.original.address, frames.candidate.address, length, out);
    const expected = Array.from(images.original.data, (value, at) =>
      Math.min(255, 8 * Math.abs(value - images.candidate.data[at])),
    );
    expect(largestGap(arena.bytes(out, length), expected)).toBe(0);
  });
});

test('exactly the cells with a differing byte are marked', () => {
  forAllPairs(({ arena, images: { original, candidate }, frames }) => {
    const cornerOf = (at) =>
      `${(Math.floor(at / 3) % original.width) & ~15},${Math.floor(at / 3 / original.width) & ~15}`;
    const expected = new Set(
      [...original.data.keys()].filter((at) => original.data[at] !== candidate.data[at]).map(cornerOf),
    );
    expect(
      new Set(
        differingCells(arena, frames)
          .boxes()
          .map(({ x, y }) => `${x},${y}`),
      ),
    ).toEqual(expected);
  });
});

test('the envelope counts the pixels that lie outside all that is near them', () => {
  forAllPairs(
    ({ arena, images: { original, candidate }, frames }, radius) => {
      const { width, height } = original;
      const near = plain.range(2 * radius + 1).map((index) => index - radius);
      const outside = (x, y) =>
        [0, 1, 2].some((channel) => {
          const others = near.flatMap((dy) =>
            near.map(
              (dx) => candidate.data[(Math.max(0, Math.min(y + dy, height - 1)) * width + x + dx) * 3 + channel],
            ),
          );
          const value = original.data[(y * width + x) * 3 + channel];
          return Math.max(value - Math.max(...others), Math.min(...others) - value) > 20;
        });
      const pixels = width < 32 + radius ? [] : plain.range(16 * Math.min(16, height));
      const count = arena.kernels.countOutsideEnvelope(
        frames.original.address,
        frames.candidate.address,
        width,
        height,
        16,
        0,
        radius,
        20,
        arena.allocate(256),
      );
      expect(count).toBe(pixels.filter((index) => outside(16 + (index % 16), index >> 4)).length);
    },
    fc.integer({ min: 1, max: 3 }),
  );
});

test('the shift search finds the least difference, and of equals the smallest shift', () => {
  forAllPairs(({ arena, images, frames }) => {
    const [a, b] = [plain.luma(images.original), plain.luma(images.candidate)];
    const tried = plain
      .range(25)
      .map((index) => [(index % 5) - 2, Math.floor(index / 5) - 2])
      .map(([x, y]) => ({ size: x * x + y * y, difference: plain.differenceAt(a, b, x, y) ?? Infinity }));
    const [best] = tried.sort((p, q) => p.difference - q.difference || p.size - q.size);
    const { x, y } = alignFrames(arena, frames, 2);
    expect({ size: x * x + y * y, difference: plain.differenceAt(a, b, x, y) }).toEqual(best);
  });
});

test('an independent decoder reads our PNGs back', () => {
  forAllPairs(({ images: { original } }) => {
    const { width, height, data } = decode(encodePng(original.data, original, 3), { checkCrc: true });
    expect([width, height, largestGap(data, original.data)]).toEqual([original.width, original.height, 0]);
  });
});
