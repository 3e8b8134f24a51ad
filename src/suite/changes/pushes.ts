import { type Box, bottomOf, boundsOf, grow, overlaps, type Point, rightOf } from '../../model/box.js';
import type { PageResult, Region } from '../../model/report.js';
import type { Pair } from '../../model/sides.js';

/** What the changes of a page can have done to the rest of it. */
export interface Pushes {
  /** The part of a move that they do not account for. */
  rest(by: Point, box: Box): Point;
  /** Whether it is a rewrap, a spacing or the size of a rule or frame that follows from them. */
  explains(region: Region): boolean;
}

/** In points. */
const [LEAST_MOVE, LINE] = [0.75, 16];
/** Another font is up to this much wider or narrower. */
const FONT_GROWTH = 0.12;
/** Line heights are rounded, so text may grow by this many times its change of size. */
const SLACK = 2;

export function pushesOn({ regions, in_flow, size }: PageResult): Pushes {
  const restyled = regions.filter(({ kind }) => kind === 'font' || kind === 'font size');
  const growth = Math.max(0, ...restyled.map(growthOf));
  const hasEffect = (effect: RegExp): Region[] => regions.filter(({ effects }) => effects?.some((e) => effect.test(e)));
  const rewrapped = [...regions.filter(({ kind }) => kind === 'rewrapped'), ...hasEffect(/^rewraps/)];
  const heightening = [...restyled, ...rewrapped, ...hasEffect(/^pushes what follows/)];
  const topOf = (all: Region[]): number => all.reduce((top, { box }) => Math.min(top, box.y), Infinity);
  const [rewrapTop, pushTop] = [topOf(rewrapped), topOf(heightening)];
  const text = restyled.length > 0 ? boundsOf(restyled.map(({ box }) => box)) : undefined;
  const isBeside = (box: Box): boolean => restyled.some((each) => overlaps(grow(each.box, 1e4, LINE / 2), box));
  const sideways = (box: Box): number => (isBeside(box) ? growth * (size.original?.width ?? 0) : 0);
  const down = (box: Box): number => {
    if (in_flow || rewrapTop <= bottomOf(box)) return Infinity;
    if (!text || text.y > bottomOf(box) + LINE) return 0;
    return SLACK * growth * (Math.min(bottomOf(box), bottomOf(text)) - text.y + LINE);
  };
  const beyond = (distance: number, reach: number): number =>
    Math.abs(distance) > Math.max(reach, LEAST_MOVE) ? distance : 0;
  return {
    rest: (by, box) => ({ x: beyond(by.x, sideways(box)), y: beyond(by.y, down(box)) }),
    explains(region) {
      const { kind, box, moved_by, values, holds_text, cause } = region;
      if (kind === 'rewrapped' || (kind === 'moved' && !moved_by)) return isBeside(box);
      // A bar of a chart is neither: its size is data.
      const isLayout = kind === 'shape' && (holds_text || cause?.startsWith('shape: line size'));
      const grown = isLayout && values ? sizeChange(values) : undefined;
      if (!grown || (!in_flow && pushTop > bottomOf(box) + LINE)) return false;
      return beyond(grown.x, sideways(box)) === 0 && (grown.y === 0 || box.height > LINE / 2);
    },
  };
}

/** How far words went, by whichever of their edges and their centre stayed nearest. */
export function displacement({ original, candidate }: Pair<Box>): Point {
  const nearest = (start: number, end: number): number =>
    [start, end, (start + end) / 2].reduce((a, b) => (Math.abs(b) < Math.abs(a) ? b : a));
  return {
    x: nearest(candidate.x - original.x, rightOf(candidate) - rightOf(original)),
    y: nearest(candidate.y - original.y, bottomOf(candidate) - bottomOf(original)),
  };
}

function growthOf({ kind, values }: Region): number {
  const ratio = Number(values?.candidate) / Number(values?.original);
  return kind === 'font size' && Number.isFinite(ratio) ? Math.abs(ratio - 1) : FONT_GROWTH;
}

function sizeChange({ original, candidate }: Pair<string>): Point | undefined {
  const [[x0 = NaN, y0 = NaN] = [], [x1 = NaN, y1 = NaN] = []] = [original, candidate].map((size) =>
    size.split(' × ').map(Number),
  );
  return Number.isNaN(x0 + y0 + x1 + y1) ? undefined : { x: x1 - x0, y: y1 - y0 };
}
