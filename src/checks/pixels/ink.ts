import { areaOf, type Box, bottomOf, boxFromEdges, rightOf } from '../../model/box.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import { type Frame, pixelsOf } from '../../raster/frame.js';
import type { Arena } from '../../raster/kernels.js';

/** Large regions are sampled on a grid of about this many pixels. */
const SAMPLES = 12_000;
/** Levels below which two colours are the same. */
const SAME = 3;

/** What lies on the background of a region, on each side. */
export interface Ink {
  kind: 'added' | 'removed' | 'colour' | 'changed';
  /** Of all that is not background, in pixels. */
  bounds: Pair<Box | null>;
  /** Where the sides differ most, as `#rrggbb`. */
  colours: Pair<string>;
}

export function measureInk(arena: Arena, frames: Pair<Frame>, box: Box): Ink {
  const step = Math.ceil(Math.sqrt(areaOf(box) / SAMPLES));
  const samples = mapSides((side) => sample(pixelsOf(arena, frames[side]), frames[side].width, box, step));
  const paper = mapSides((side) => commonestOnRim(samples[side]));
  const depth = mapSides((side) => samples[side].colours.map((colour) => distance(colour, paper[side])));
  const bounds = mapSides((side) => boundsOfInk(depth[side], samples[side].columns, box, step));
  const differences = samples.original.colours.map((colour, index) =>
    distance(colour, samples.candidate.colours[index] as number),
  );
  const most = differences.reduce((a, b) => Math.max(a, b));
  if (distance(paper.original, paper.candidate) > SAME)
    return { kind: 'colour', bounds, colours: mapSides((side) => hex(paper[side])) };
  const colours = mapSides((side) => hex(samples[side].colours[differences.indexOf(most)] as number));
  const differing = [...differences.keys()].filter((index) => (differences[index] as number) > most / 4);
  return { kind: kindOf(mapSides((side) => differing.map((index) => depth[side][index] as number))), bounds, colours };
}

/** From how far the differing pixels lie from the background on each side. */
function kindOf(depth: Pair<number[]>): Ink['kind'] {
  const total = mapSides((side) => depth[side].reduce((sum, each) => sum + each, 0));
  const blank = mapSides((side) => depth[side].filter((each) => each <= SAME).length / depth[side].length);
  // In a recoloured mark the ink lies in the same places, in the same proportions.
  const shared = depth.original.reduce(
    (sum, each, index) => sum + Math.min(each / total.original, (depth.candidate[index] as number) / total.candidate),
    0,
  );
  if (shared > 0.85 && SIDES.every((side) => blank[side] < 0.1)) return 'colour';
  if (blank.original > 0.7 && blank.candidate < 0.1) return 'added';
  return blank.candidate > 0.7 && blank.original < 0.1 ? 'removed' : 'changed';
}

interface Samples {
  colours: Int32Array;
  columns: number;
}

function sample(pixels: Uint8Array, width: number, box: Box, step: number): Samples {
  const columns = Math.ceil(box.width / step);
  const colours = new Int32Array(columns * Math.ceil(box.height / step));
  let index = 0;
  for (let y = box.y; y < bottomOf(box); y += step) {
    for (let x = box.x; x < rightOf(box); x += step) {
      const at = (y * width + x) * 3;
      colours[index++] =
        ((pixels[at] as number) << 16) | ((pixels[at + 1] as number) << 8) | (pixels[at + 2] as number);
    }
  }
  return { colours, columns };
}

function commonestOnRim({ colours, columns }: Samples): number {
  const counts = new Map<number, number>();
  colours.forEach((colour, index) => {
    const onRim = index < columns || index >= colours.length - columns || (index + 1) % columns <= 1;
    if (onRim) counts.set(colour, (counts.get(colour) ?? 0) + 1);
  });
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

function boundsOfInk(depth: Int32Array, columns: number, box: Box, step: number): Box | null {
  const least = Math.max(SAME, depth.reduce((a, b) => Math.max(a, b)) / 4);
  let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
  depth.forEach((each, index) => {
    if (each <= least) return;
    const [x, y] = [box.x + (index % columns) * step, box.y + Math.floor(index / columns) * step];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), y];
  });
  return right < 0 ? null : boxFromEdges(left, top, right + 1, bottom + 1);
}

function distance(a: number, b: number): number {
  return Math.max(
    Math.abs((a >> 16) - (b >> 16)),
    Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)),
    Math.abs((a & 255) - (b & 255)),
  );
}

function hex(colour: number): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}
