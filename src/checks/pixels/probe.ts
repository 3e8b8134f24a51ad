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
import { type Frame, frameLoader } from '../../raster/frame.js';
import { type Arena, withArena } from '../../raster/kernels.js';
import { pixelTask } from '../../raster/offload.js';
import { opposite } from '../../raster/shift.js';
import { overlay, type PageFrames } from './overlay.js';

/** Levels that the rounding of a colour accounts for. */
export const SAME_COLOUR = 3;
/** A box is sampled at about this many pixels. */
const SAMPLES = 4000;

/** The frames of a pair of pages, or of a slice of them if they have an `origin`. */
export type Frames = PageFrames & Partial<Pick<Placement, 'origin'>>;

/** A question to the pixels: do they differ in these boxes by more than `level`, whatever lies within `reach` points? */
export interface Probe {
  boxes: Box[];
  reach: number;
  level: number;
}

export const probe = pixelTask('probe', (page: Frames, probes: Probe[]): Promise<boolean[]> => {
  const around = probes.flatMap(({ boxes, reach }) => boxes.map((box) => grow(box, reach)));
  return withPixels(page, around, (arena, { original, candidate }, inFrame) =>
    probes.map(({ boxes, reach, level }) => {
      const radius = Math.ceil((reach * page.dpi) / POINTS_PER_INCH);
      return boxes
        .map(inFrame)
        .some(({ x, y, width, height }) =>
          arena.kernels.differsBeyond(
            original.address,
            candidate.address,
            original.width,
            original.height,
            x,
            y,
            width,
            height,
            radius,
            level,
          ),
        );
    }),
  );
});

/** What a box holds: whether the original is more than one colour there, and the colours where the sides differ most. */
export const sample = pixelTask(
  'sample',
  (page: Frames, boxes: Box[]): Promise<{ inked: boolean; colours: Pair<string> }[]> =>
    withPixels(page, boxes, (arena, frames, inFrame) =>
      boxes.map(inFrame).map((box) => {
        const step = Math.ceil(Math.sqrt(areaOf(box) / SAMPLES)) || 1;
        const colourAt = (side: Side, x: number, y: number): number[] => [
          ...arena.bytes(frames[side].address + (y * frames[side].width + x) * 3, 3),
        ];
        const paper = colourAt('original', box.x, box.y);
        let [inked, most, colours] = [false, -1, mapSides(() => paper)];
        for (let y = box.y; y < bottomOf(box); y += step) {
          for (let x = box.x; x < rightOf(box); x += step) {
            const here = mapSides((side) => colourAt(side, x, y));
            inked ||= colourDistance(here.original, paper) > SAME_COLOUR;
            if (colourDistance(here.original, here.candidate) > most)
              [most, colours] = [colourDistance(here.original, here.candidate), here];
          }
        }
        return { inked, colours: mapSides((side) => hexOf(colours[side])) };
      }),
    ),
);

/** Of whole pages, only the rows around the boxes are read. */
async function withPixels<T>(
  page: Frames,
  boxes: Box[],
  use: (arena: Arena, frames: Pair<Frame>, inFrame: (box: Box) => Box) => T,
): Promise<T> {
  const { files, dpi, shift, masks, origin } = page;
  const rows = origin || boxes.length === 0 ? undefined : grow(toPixels(boundsOf(boxes), dpi), Math.abs(shift.y) + 2);
  const load = await frameLoader(files, rows);
  return withArena((arena) => {
    const whole = load(arena);
    if (origin) applyMasks(arena, whole, masks, { dpi, shift, origin });
    const laid = origin ? { frames: whole, origin: origin.original } : overlay(arena, whole, page);
    const bounds = boxOf(laid.frames.original);
    const inFrame = (box: Box): Box => {
      const inside = clip(translate(toPixels(box, dpi), opposite(laid.origin)), bounds);
      return areaOf(inside) > 0 ? inside : boxFromEdges(0, 0, 0, 0);
    };
    return use(arena, laid.frames, inFrame);
  });
}
