import { type Box, bottomOf, boundsOf, grow, overlaps, type Point, rightOf } from '../../model/box.js';
import type { PageResult, Region } from '../../model/report.js';
import type { Pair } from '../../model/sides.js';
import { type Margins, marginsOf, resizeOf } from './margins.js';

/** What the changes of a page can have done to the rest of it. */
export interface Pushes {
  margins: Margins | undefined;
  /** Whether they can have moved it at all. */
  reach(region: Pick<Region, 'box'>): boolean;
  /** The part of its move that they do not account for. */
  rest(by: Point, region: Pick<Region, 'box'>): Point;
  /** Whether it is a rewrap, a spacing or the size of a rule or frame that follows from them. */
  explains(region: Region): boolean;
}

/** In points. */
const [ROUNDING, LINE] = [0.8, 16];
/** Another font is up to this much wider or narrower. */
const FONT_GROWTH = 0.12;
/** Advances and line heights are rounded, so text may grow by this many times its change of size. */
const SLACK = { x: 1.25, y: 2 };

export function pushesOn(result: PageResult): Pushes {
  const { regions, in_flow = false } = result;
  const restyled = regions.filter(({ kind }) => kind === 'font' || kind === 'font size');
  const margins = restyled.length === 0 ? marginsOf(result) : undefined;
  const growth = Math.max(0, ...restyled.map(growthOf));
  const text = restyled.length > 0 ? boundsOf(restyled.map(({ box }) => box)) : undefined;
  const having = (effect: RegExp): Region[] => regions.filter(({ effects }) => effects?.some((e) => effect.test(e)));
  const rewrapped = [...regions.filter(({ kind }) => kind === 'rewrapped'), ...having(/^rewraps/)];
  const rewrapTop = topOf(rewrapped);
  const pushTop = topOf([...restyled, ...rewrapped, ...having(/^pushes what follows/)]);

  const isBeside = (box: Box): boolean => restyled.some((each) => overlaps(grow(each.box, 1e4, LINE / 2), box));
  const sideways = (box: Box): number => (text && isBeside(box) ? SLACK.x * growth * (rightOf(box) - text.x) : 0);
  const down = (box: Box): number => {
    if (in_flow || rewrapTop <= bottomOf(box)) return Infinity;
    if (!text || text.y > bottomOf(box) + LINE) return 0;
    return SLACK.y * growth * (Math.min(bottomOf(box), bottomOf(text)) - text.y + LINE);
  };
  // Words in a font of their own go wherever their paragraph's lines now put them.
  const isInline = (region: Pick<Region, 'box'>): boolean =>
    restyled.some((each) => each !== region && restyled.includes(region as Region) && overlaps(each.box, region.box));
  return {
    margins,
    reach: ({ box }) => margins !== undefined || down(box) + sideways(box) > 0,
    rest(by, region) {
      const { box } = region;
      const x = margins?.carries(by.x, box) || isInline(region) ? 0 : beyond(by.x, sideways(box));
      return { x, y: beyond(by.y - (margins?.by?.y ?? 0), down(box)) && beyond(by.y, down(box)) };
    },
    explains(region) {
      const { kind, box, moved_by } = region;
      if (kind === 'rewrapped' || (kind === 'moved' && !moved_by)) return margins !== undefined || isBeside(box);
      const resize = resizeOf(region);
      if (!resize || !(margins || in_flow || pushTop <= bottomOf(box) + LINE)) return false;
      const room = margins ? Math.abs(margins.widening) + ROUNDING : sideways(box);
      return beyond(resize.by.x, room) === 0 && (resize.by.y === 0 || resize.from.y > LINE / 2);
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

function beyond(distance: number, reach: number): number {
  return Math.abs(distance) > Math.max(reach, ROUNDING) ? distance : 0;
}

function topOf(regions: Region[]): number {
  return regions.reduce((top, { box }) => Math.min(top, box.y), Infinity);
}

function growthOf({ kind, values }: Region): number {
  const ratio = Number(values?.candidate) / Number(values?.original);
  return kind === 'font size' && Number.isFinite(ratio) ? Math.abs(ratio - 1) : FONT_GROWTH;
}
