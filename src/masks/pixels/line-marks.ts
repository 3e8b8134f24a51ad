import {
  type Box,
  bottomOf,
  boundsOf,
  boxFromEdges,
  centreOf,
  grow,
  overlaps,
  rightOf,
  union,
} from '../../model/box.js';
import { mapSides, type Pair, SIDES, type Side } from '../../model/sides.js';
import type { LineInk } from './line-ink.js';

/** Heights within a line, as shares of its words' boxes from the top. */
const ZONES = {
  /** Every letter of the line reaches here, and none of another line. */
  core: [0.35, 0.65],
  /** A small mark here is the line's punctuation. */
  body: [0.1, 0.85],
  /** A mark here is its accent or underline if it changed with the line. */
  fringe: [-0.25, 1.12],
} as const;
/** How far marks are followed beyond the words' boxes, as shares of their height. */
const REACH = { across: 0.25, down: 0.45 };

/** The marks on and around a stretch of a line, in upright pixels. */
export interface LineMarks {
  /** The rows of its own marks, with one to spare above and below. */
  rows: Box;
  /** Tails and accents of other lines, and rules, that stayed as they were. */
  foreign: Box[];
  /** It lies on a picture, a gradient or a grid. */
  textured: boolean;
  /** How far its own marks overhang the ends of a box. */
  overhang(side: Side, box: Box): Record<'start' | 'end', number>;
}

/** Tells the marks of the words at `boxes` from those around them. */
export function sortMarks(ink: Pair<LineInk>, boxes: Pair<Box>): LineMarks {
  // Rewriters inflate a font's ascent and descent, so the lower box is the truer.
  const { y, height } = boxes.original.height < boxes.candidate.height ? boxes.original : boxes.candidate;
  const reach = Math.ceil(REACH.across * height);
  const area = grow(
    { ...union(boxes.original, boxes.candidate), y, height },
    reach + 1,
    Math.ceil(REACH.down * height),
  );
  const marks = mapSides((side) => ink[side].marksIn(area));
  const zone = (side: Side, name: keyof typeof ZONES): Box =>
    boxFromEdges(boxes[side].x, y + ZONES[name][0] * height, rightOf(boxes[side]), y + ZONES[name][1] * height);
  const leaves = (mark: Box): boolean => mark.y === area.y || bottomOf(mark) === bottomOf(area);
  const stayed = (mark: Box): boolean => SIDES.every((side) => marks[side].some((other) => coincide(mark, other)));
  const isOwn = (side: Side, mark: Box): boolean => {
    const middle = { ...mark, y: centreOf(mark).y, height: 0 };
    if (overlaps(mark, zone(side, 'core'))) return true;
    if (leaves(mark)) return false;
    return overlaps(middle, zone(side, 'body')) || (overlaps(middle, zone(side, 'fringe')) && !stayed(mark));
  };
  const own = mapSides((side) => marks[side].filter((mark) => isOwn(side, mark)));
  const all = [...own.original, ...own.candidate];
  // A mark that runs on into something else is cut at the words' boxes.
  const extents = all.map((mark) => {
    const bottom = bottomOf(mark) === bottomOf(area) ? y + height : bottomOf(mark);
    return boxFromEdges(area.x, mark.y === area.y ? y : mark.y, rightOf(area), bottom);
  });
  return {
    rows: grow(boundsOf([zone('original', 'core'), ...extents]), 0, 1),
    foreign: SIDES.flatMap((side) =>
      marks[side].filter((mark) => !own[side].includes(mark) && (leaves(mark) || stayed(mark))),
    ),
    textured: all.some((mark) => mark.height === area.height),
    overhang(side, box) {
      const touching = own[side].filter((mark) => overlaps(mark, box));
      const most = (lengths: number[]): number => Math.max(0, ...lengths.filter((length) => length <= reach));
      return {
        start: most(touching.map((mark) => box.x - mark.x)),
        end: most(touching.map((mark) => rightOf(mark) - rightOf(box))),
      };
    },
  };
}

/** Within the pixel by which glyphs jump. */
function coincide(a: Box, b: Box): boolean {
  return [a.x - b.x, a.y - b.y, rightOf(a) - rightOf(b), bottomOf(a) - bottomOf(b)].every(
    (step) => Math.abs(step) <= 1,
  );
}
