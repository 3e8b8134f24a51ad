import { type Box, type Point, rightOf } from '../../model/box.js';
import type { PageResult, Region } from '../../model/report.js';

/** The page's column got another width, and all in it was laid out again. */
export interface Margins {
  /** The frame or rule that spans it. */
  region: Region;
  widening: number;
  /** How far its top left corner moved. Unknown where text flowed, since moves are not listed there. */
  by: Point | undefined;
  /** Whether what lies in a box can have gone this far sideways. */
  carries(distance: number, box: Box): boolean;
}

/** In points. The columns of a table do not scale exactly. */
const SLACK = 2;

/** A rule that changed length on a page where nothing moved is only that. */
export function marginsOf({ regions, in_flow, size }: PageResult): Margins | undefined {
  const [region] = regions
    .filter((each) => Math.abs(resizeOf(each)?.by.x ?? 0) > SLACK)
    .sort((a, b) => (resizeOf(b)?.from.x ?? 0) - (resizeOf(a)?.from.x ?? 0));
  const resize = region && resizeOf(region);
  const moves = regions.filter(({ moved_by }) => moved_by).sort((a, b) => a.box.y - b.box.y);
  const isLaidOut = in_flow || moves.some(({ text }) => text) || regions.some(({ kind }) => kind === 'rewrapped');
  if (!region || !resize || resize.from.x < (size.original?.width ?? 0) / 2 || !isLaidOut) return undefined;

  const { box } = region;
  const widening = resize.by.x;
  const atEdge = moves.filter((each) => Math.abs(each.box.x - box.x) < Math.abs(widening) + SLACK);
  const carrier =
    (start: number): Margins['carries'] =>
    (distance, each) => {
      const at = (x: number): number => start + (widening * (x - box.x)) / box.width;
      const [least, most] = [at(each.x), at(rightOf(each))].sort((a, b) => a - b) as [number, number];
      const keepsToEdge = [start, start + widening].some((edge) => Math.abs(distance - edge) < 1);
      return keepsToEdge || (distance >= least - SLACK && distance <= most + SLACK);
    };
  // Of the ways in which the left edge can have gone, the one that accounts for most.
  const seen = atEdge.map(({ moved_by }) => moved_by?.x ?? 0).filter((x) => Math.abs(x) <= Math.abs(widening));
  const carried = (start: number): number =>
    moves.filter((each) => carrier(start)(each.moved_by?.x ?? 0, each.box)).length;
  const [start = 0] = [...seen, 0, -widening / 2, -widening].sort((a, b) => carried(b) - carried(a));
  const by = in_flow ? undefined : { x: start, y: moves[0]?.moved_by?.y ?? 0 };
  return { region, widening, by, carries: carrier(start) };
}

/** Of a rule or a frame. A bar of a chart is neither: its size is data. */
export function resizeOf({ is_layout, values }: Region): { from: Point; by: Point } | undefined {
  if (!is_layout || !values) return undefined;
  const [x0 = NaN, y0 = NaN] = values.original.split(' × ').map(Number);
  const [x1 = NaN, y1 = NaN] = values.candidate.split(' × ').map(Number);
  return Number.isNaN(x0 + y0 + x1 + y1) ? undefined : { from: { x: x0, y: y0 }, by: { x: x1 - x0, y: y1 - y0 } };
}
