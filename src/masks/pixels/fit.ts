import {
  areaOf,
  type Box,
  bottomOf,
  boxFromEdges,
  clip,
  grow,
  POINTS_PER_INCH,
  rightOf,
  toPixels,
  toPoints,
  translate,
  union,
} from '../../model/box.js';
import type { FrameFile } from '../../model/frames.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import { frameLoader, sameFrames } from '../../raster/frame.js';
import { withArena } from '../../raster/kernels.js';
import { pixelTask } from '../../raster/offload.js';
import { NO_SHIFT, rescaleShift } from '../../raster/shift.js';
import { type MaskedLine, NO_MASKS, onPage, type PairedMatch, type PixelMasks, type Step } from '../geometry.js';
import { LineInk } from './line-ink.js';
import { type LineMarks, sortMarks } from './line-marks.js';

type Ends = Record<'start' | 'end', number>;

/**
 * Turns masked lines into masks that fit their ink. A word's box comes from its font's metrics: it may cut off an
 * accent, or take in a table rule and the tails of the line above.
 */
export const fitMasks = pixelTask(
  'fitMasks',
  async (files: Pair<FrameFile>, dpi: number, lines: MaskedLine[]): Promise<PixelMasks> => {
    const load = await frameLoader(files);
    return withArena((arena) => {
      const frames = load(arena);
      if (sameFrames(arena, frames)) return NO_MASKS;
      const fitted = lines.map((line) => {
        const offsets = { original: NO_SHIFT, candidate: rescaleShift(line.offset, dpi / POINTS_PER_INCH) };
        const ink = mapSides((side) => new LineInk(arena, frames[side], line.turn, offsets[side]));
        const { slides, blanks } = hasVanished(line, ink, dpi) ? NO_MASKS : fitLine(line, ink, dpi);
        return { slides, blanks: blanks.map((box) => onPage(box, line.turn)) };
      });
      return { slides: fitted.flatMap(({ slides }) => slides), blanks: fitted.flatMap(({ blanks }) => blanks) };
    });
  },
);

/** Text that is white or covered is still extracted, but a reader misses it. */
function hasVanished({ matches }: MaskedLine, ink: Pair<LineInk>, dpi: number): boolean {
  return matches.some(({ boxes, uncertainty }) => {
    const inner = (box: Box): Box =>
      widen(box, { start: -(uncertainty.start ?? 0) - 0.5, end: -(uncertainty.end ?? 0) - 0.5 });
    const plain = mapSides((side) =>
      ink[side].isPlain(toPixels(inner(grow(boxes[side], 0, -boxes[side].height / 4)), dpi)),
    );
    return plain.original !== plain.candidate;
  });
}

/** The blanks are still upright. */
function fitLine(line: MaskedLine, ink: Pair<LineInk>, dpi: number): PixelMasks {
  const { turn, matches, steps } = line;
  const boxes = mapSides((side) => toPixels(line.boxes[side], dpi));
  const marks = sortMarks(ink, boxes);
  const rows = toPoints(marks.rows, dpi);
  const inRows = ({ x, width }: Box): Box => ({ x, width, y: rows.y, height: rows.height });
  const blank = (match: PairedMatch, box: Box): Box => inRows(widen(box, marginsOf(match, marks, dpi)));

  const cutsOnlyPaper = line.spaces.every((space) => {
    const kept = Math.min(space.original.width, space.candidate.width);
    const cut = mapSides((side) => grow(space[side], -kept / 2, -space[side].height / 5));
    return SIDES.every((side) => ink[side].isPlain(toPixels(cut[side], dpi)));
  });
  // What lies behind the text would slide with it.
  if (!steps || !cutsOnlyPaper || (marks.textured && !line.pushesWords)) {
    return { slides: [], blanks: matches.map((each) => blank(each, union(each.boxes.original, each.boxes.candidate))) };
  }
  const sliding = SIDES.filter((side) => steps[side].some(({ by }) => by !== 0));
  const spans = mapSides((side) =>
    inRows(toPoints(grow(widen(boxes[side], marks.overhang(side, boxes[side])), 2, 0), dpi)),
  );
  const foreign = marks.foreign.map((mark) => toPoints(grow(mark, 1), dpi));
  return {
    slides: sliding.map((side) => {
      const offset = side === 'candidate' ? line.offset : NO_SHIFT;
      // Just inside its pixels, so that rounding at this resolution gives the same ones.
      const box = translate(grow(spans[side], -0.01), offset);
      return { side, turn, box, steps: steps[side].map(({ from, by }) => ({ from: from + offset.x, by })) };
    }),
    blanks: [
      ...matches.map((match) => blank(match, match.box)),
      ...sliding.flatMap((side) => foreign.flatMap((mark) => dragged(mark, spans[side], steps[side]))),
    ],
  };
}

/** Where the tip of a mark that reaches into a sliding span was, and where it ends up. The rest of it is still compared. */
function dragged(mark: Box, span: Box, steps: Step[]): Box[] {
  const tip = clip(mark, span);
  if (areaOf(tip) === 0) return [];
  // What lies at an end of the span is repeated in all that the slide vacates.
  const smeared = widen(tip, {
    start: mark.x <= span.x ? span.width : 0,
    end: rightOf(mark) >= rightOf(span) ? span.width : 0,
  });
  const places = steps.map(({ from, by }, index) => {
    const part = boxFromEdges(
      index === 0 ? span.x : from,
      span.y,
      steps[index + 1]?.from ?? rightOf(span),
      bottomOf(span),
    );
    return clip(translate(smeared, { x: by, y: 0 }), part);
  });
  return [tip, ...places.filter((box) => areaOf(box) > 0)];
}

/** In points. */
function marginsOf({ boxes, uncertainty }: PairedMatch, marks: LineMarks, dpi: number): Ends {
  const { original, candidate } = mapSides((side) => marks.overhang(side, toPixels(boxes[side], dpi)));
  const margin = (end: keyof Ends): number =>
    uncertainty[end] ?? ((Math.max(original[end], candidate[end]) + 0.5) * POINTS_PER_INCH) / dpi;
  return { start: margin('start'), end: margin('end') };
}

function widen(box: Box, { start, end }: Ends): Box {
  return boxFromEdges(box.x - start, box.y, rightOf(box) + end, bottomOf(box));
}
