// The kernels' definitions, written plainly. An image is { width, height, data } with RGB bytes.
import fc from 'fast-check';
import { makeFrame } from '../../../src/raster/frame.js';
import { seeded } from '../../support/pdf.js';

export const range = (count) => Array.from({ length: count }, (_, index) => index);

export function luma({ width, height, data }) {
  const at = (index) =>
    (19595 * data[3 * index] + 38470 * data[3 * index + 1] + 7471 * data[3 * index + 2] + 32768) >> 16;
  return { width, height, data: range(width * height).map(at) };
}

function reflect(index, size) {
  if (index < 0) return reflect(-index - 1, size);
  return index < size ? index : reflect(2 * size - 1 - index, size);
}

const pixel = (plane, x, y) => plane.data[reflect(y, plane.height) * plane.width + reflect(x, plane.width)];
const mapPlane = ({ width, height }, value) => ({
  width,
  height,
  data: range(width * height).map((index) => value(index % width, Math.floor(index / width))),
});
const sum = (values) => values.reduce((a, b) => a + b, 0);
const mean = (values) => sum(values) / values.length;

export function blur(plane, sigma) {
  const radius = Math.floor(4 * sigma + 0.5);
  if (radius === 0) return plane;
  const steps = range(2 * radius + 1).map((index) => index - radius);
  const weights = steps.map((step) => Math.exp(-(step * step) / (2 * sigma * sigma)));
  const smooth = (value) => sum(steps.map((step, index) => weights[index] * value(step))) / sum(weights);
  const down = mapPlane(plane, (x, y) => smooth((step) => pixel(plane, x, y + step)));
  return mapPlane(plane, (x, y) => Math.round(smooth((step) => pixel(down, x + step, y))));
}

export function ssimMap(a, b) {
  const [c1, c2] = [(0.01 * 255) ** 2, (0.03 * 255) ** 2];
  return mapPlane(a, (x, y) => {
    const [p, q] = [a, b].map((plane) =>
      range(49).map((index) => pixel(plane, x + (index % 7) - 3, y + Math.floor(index / 7) - 3)),
    );
    const [meanP, meanQ] = [mean(p), mean(q)];
    const variances = sum(p.map((value, index) => (value - meanP) ** 2 + (q[index] - meanQ) ** 2)) / 48;
    const covariance = sum(p.map((value, index) => (value - meanP) * (q[index] - meanQ))) / 48;
    return ((2 * meanP * meanQ + c1) * (2 * covariance + c2)) / ((meanP ** 2 + meanQ ** 2 + c1) * (variances + c2));
  });
}

export function meanWithin(plane, left, top, right, bottom) {
  const inside = (index) => {
    const [x, y] = [index % plane.width, Math.floor(index / plane.width)];
    return x >= left && x < right && y >= top && y < bottom;
  };
  return mean(plane.data.filter((_, index) => inside(index)));
}

export function globalMean(map) {
  const border = Math.min(map.width, map.height) >= 7 ? 3 : 0;
  return meanWithin(map, border, border, map.width - border, map.height - border);
}

export function tileMeans(map, tile) {
  const starts = (size) => range(Math.ceil(size / tile)).map((index) => index * tile);
  return starts(map.height)
    .flatMap((y) => starts(map.width).map((x) => meanWithin(map, x, y, x + tile, y + tile)))
    .sort((a, b) => a - b);
}

/** The mean absolute difference over the overlap once `b` is translated; undefined without an overlap. */
export function differenceAt(a, b, dx, dy) {
  const differences = mapPlane(a, (x, y) => {
    const inside = x - dx >= 0 && x - dx < b.width && y - dy >= 0 && y - dy < b.height;
    return inside ? Math.abs(pixel(a, x, y) - pixel(b, x - dx, y - dy)) : null;
  }).data.filter((value) => value !== null);
  return differences.length > 0 ? mean(differences) : undefined;
}

const PATTERNS = {
  noise: (random) => () => Math.floor(random() * 256),
  constant: (random) => {
    const level = Math.floor(random() * 256);
    return () => level;
  },
  gradient: () => (x, y, channel) => (3 * x + 5 * y + 40 * channel) % 256,
  edge: (random) => {
    const at = random() * 40;
    return (x, y) => (x + y / 3 < at ? 0 : 255);
  },
};

/** Two images of one size: unrelated, or one a copy of the other with a few impulses, which favour the rim. */
export const imagePairs = fc
  .record({
    width: fc.oneof(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 9, max: 140 })),
    height: fc.oneof(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 9, max: 70 })),
    first: fc.constantFrom(...Object.keys(PATTERNS)),
    second: fc.constantFrom('impulses', 'impulses', ...Object.keys(PATTERNS)),
    seed: fc.nat(),
  })
  .map(({ width, height, first, second, seed }) => {
    const random = seeded(seed);
    const paint = (pattern) => {
      const value = PATTERNS[pattern](random);
      return Uint8Array.from(range(width * height * 3), (at) =>
        value(Math.floor(at / 3) % width, Math.floor(at / 3 / width), at % 3),
      );
    };
    const original = paint(first);
    const candidate = second === 'impulses' ? original.slice() : paint(second);
    const place = (size) => Math.max(0, Math.min(size - 1, Math.floor((1.4 * random() - 0.2) * size)));
    for (const channel of second === 'impulses' ? range(3) : [])
      candidate[(place(height) * width + place(width)) * 3 + channel] ^= 0x90;
    return { original: { width, height, data: original }, candidate: { width, height, data: candidate } };
  });

export function framesOf(arena, { original, candidate }) {
  return {
    original: makeFrame(arena, original, original.data),
    candidate: makeFrame(arena, candidate, candidate.data),
  };
}
