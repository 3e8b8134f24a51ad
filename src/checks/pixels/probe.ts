import { applyMasks, type Placement } from '../../masks/pixels/apply.js';
import {
  areaOf,
  type Box,
  bottomOf,
  boundsOf,
  boxFromEdges,
  boxOf,
  clip,
  grow,
  POINTS_PER_INCH,
  rightOf,
  toPixels,
  translate,
} from '../../model/box.js';
import { colourDistance, hexOf } from '../../model/colours.js';
import { mapSides, type Pair, type Side } from '../../model/sides.js';
import { frameLoader } from '../../raster/frame.js';
import { type Arena, withArena } from '../../raster/kernels.js';
import { pixelTask } from '../../raster/offload.js';
import { opposite } from '../../raster/shift.js';
import { type Overlay, overlay, type PageFrames } from './overlay.js';

/** Levels that the rounding of a colour accounts for. */
export const SAME_COLOUR = 3;
/** A box is sampled at about this many pixels. */
const SAMPLES = 4000;

/** The frames of a pair of pages, or of a slice of them if they have an `origin`. */
export type Frames = PageFrames & Partial<Pick<Placement, 'origin'>>;

type Laid = Pick<Overlay, 'frames' | 'origin'>;

/** Do the pixels differ by more than `level`, whatever lies within `reach` points? */
export interface PixelTest {
  reach: number;
  level: number;
}

export const ANY_DIFFERENCE: PixelTest = { reach: 0, level: SAME_COLOUR };

/** A question to the pixels: does a difference between the lists show in these boxes? */
export interface Probe {
  boxes: Box[];
  /** One of them must hold. */
  tests: PixelTest[];
  /** Once the page has failed, any difference in the boxes will do. */
  follows: boolean;
}

export const probe = pixelTask('probe', (page: Frames, probes: Probe[], hasFailed: boolean): Promise<boolean[]> => {
  const around = probes.flatMap(({ boxes, tests }) => boxes.map((box) => grow(box, tests[0]?.reach ?? 0)));
  return withPixels(page, around, (arena, laid) => answer(arena, laid, page.dpi, probes, hasFailed));
});

export function answer(arena: Arena, laid: Laid, dpi: number, probes: Probe[], hasFailed: boolean): boolean[] {
  const { address: a, width: across, height: down } = laid.frames.original;
  const b = laid.frames.candidate.address;
  const holds = (boxes: Box[], { reach, level }: PixelTest): boolean =>
    boxes.some((box) => {
      const { x, y, width, height } = inFrame(box, laid, dpi);
      const radius = Math.ceil((reach * dpi) / POINTS_PER_INCH);
      return arena.kernels.differsBeyond(a, b, across, down, x, y, width, height, radius, level);
    });
  const isProven = ({ boxes, tests }: Probe): boolean => tests.some((test) => holds(boxes, test));
  if (!hasFailed && !probes.some(isProven)) return probes.map(() => false);
  return probes.map((each) => (each.follows ? holds(each.boxes, ANY_DIFFERENCE) : isProven(each)));
}

/** What a box holds. */
export interface Sample {
  /** The original's colour in its corner, and whether it has any other. */
  paper: number[];
  inked: boolean;
  /** Where the sides differ most. */
  colours: Pair<string>;
}

export const sample = pixelTask(
  'sample',
  (page: Frames, boxes: Box[]): Promise<Sample[]> =>
    withPixels(page, boxes, (arena, laid) =>
      boxes.map((points) => {
        const box = inFrame(points, laid, page.dpi);
        const { frames } = laid;
        const step = Math.ceil(Math.sqrt(areaOf(box) / SAMPLES)) || 1;
        const colourAt = (side: Side, x: number, y: number): number[] => [
          ...arena.bytes(frames[side].address + (y * frames[side].width + x) * 3, 3),
        ];
        const paper = colourAt('original', box.x, box.y);
        let inked = false;
        let most = -1;
        let colours = mapSides(() => paper);
        for (let y = box.y; y < bottomOf(box); y += step) {
          for (let x = box.x; x < rightOf(box); x += step) {
            const here = mapSides((side) => colourAt(side, x, y));
            inked ||= colourDistance(here.original, paper) > SAME_COLOUR;
            if (colourDistance(here.original, here.candidate) > most)
              [most, colours] = [colourDistance(here.original, here.candidate), here];
          }
        }
        return { paper, inked, colours: mapSides((side) => hexOf(colours[side])) };
      }),
    ),
);

/** Of whole pages, only the rows around the boxes are read. */
async function withPixels<T>(page: Frames, boxes: Box[], use: (arena: Arena, laid: Laid) => T): Promise<T> {
  const { files, dpi, shift, masks, origin } = page;
  const rows = origin || boxes.length === 0 ? undefined : grow(toPixels(boundsOf(boxes), dpi), Math.abs(shift.y) + 2);
  const load = await frameLoader(files, rows);
  return withArena((arena) => {
    const whole = load(arena);
    if (origin) applyMasks(arena, whole, masks, { dpi, shift, origin });
    return use(arena, origin ? { frames: whole, origin: origin.original } : overlay(arena, whole, page));
  });
}

/** The pixels of a box that the frames hold. */
export function inFrame(box: Box, { frames, origin }: Laid, dpi: number): Box {
  const inside = clip(translate(toPixels(box, dpi), opposite(origin)), boxOf(frames.original));
  return areaOf(inside) > 0 ? inside : boxFromEdges(0, 0, 0, 0);
}
