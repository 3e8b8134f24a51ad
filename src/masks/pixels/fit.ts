import { areaOf, type Box, boxOf, clip, grow, type Point, toPixels, translate } from '../../model/box.js';
import { colourDistance } from '../../model/colours.js';
import type { FrameFile } from '../../model/frames.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import { type Frame, forEachRow, frameLoader, pixelsOf } from '../../raster/frame.js';
import { type Arena, withArena } from '../../raster/kernels.js';
import { pixelTask } from '../../raster/offload.js';
import type { Excused } from '../text/mask-text.js';

/** Levels by which other letters, or the same ones placed otherwise, may change the darkest and the lightest pixel. */
const EXTREMES = 72;
/** The share of its height by which ink may overhang a word's box. */
const OVERHANG = 0.12;

/**
 * The boxes to blank for text that no display list describes. Text whose ink is no longer of the same colour, as when it
 * turned white or was covered, gets none, so that the pixels fail it.
 */
export const fitMasks = pixelTask(
  'fitMasks',
  async (files: Pair<FrameFile>, dpi: number, excused: Excused[], offset: Point): Promise<Box[]> => {
    const load = await frameLoader(files);
    return withArena((arena) => {
      const frames = load(arena);
      return excused.flatMap(({ kind, text, boxes }) => {
        const { original, candidate } = mapSides((side) => {
          const box = side === 'candidate' ? translate(boxes[side], offset) : boxes[side];
          return extremesIn(arena, frames[side], toPixels(grow(box, -0.15 * shorterEdge(box)), dpi));
        });
        const isAlike = kind === 'replaced' || text.original === text.candidate;
        if (!isAlike || colourDistance(original, candidate) > EXTREMES) return [];
        return SIDES.map((side) => grow(boxes[side], OVERHANG * shorterEdge(boxes[side])));
      });
    });
  },
);

function shorterEdge({ width, height }: Box): number {
  return Math.min(width, height);
}

/** The least level of each channel, and then the greatest. */
function extremesIn(arena: Arena, frame: Frame, box: Box): number[] {
  const [pixels, inside] = [pixelsOf(arena, frame), clip(box, boxOf(frame))];
  const extremes = [255, 255, 255, 0, 0, 0];
  if (areaOf(inside) === 0) return extremes;
  forEachRow(frame, inside, (start, end) => {
    for (let at = start; at < end; at++) {
      const [level, channel] = [pixels[at] as number, (at - start) % 3];
      extremes[channel] = Math.min(extremes[channel] as number, level);
      extremes[channel + 3] = Math.max(extremes[channel + 3] as number, level);
    }
  });
  return extremes;
}
