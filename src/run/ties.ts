import type { Clip, DisplayItem } from '../document/display-list.js';
import { roughBounds } from '../document/item-bounds.js';
import { boundsOfShape, rectangleOf } from '../document/shapes.js';
import { type Box, bottomOf, grow, overlaps, POINTS_PER_INCH } from '../model/box.js';
import { scaleOf } from '../model/matrix.js';

/** In pixels: far above the error of floating point, and far below that of the numbers in files. */
const NEAR = 1e-8;
/** Poppler draws text of more pixels than this as paths. */
const LARGEST_CACHED = 50;

/** Whether these rows hold a pattern, a gradient or a soft mask, which Poppler lays out from the part that it draws. */
export function needsWholePage(items: DisplayItem[], rows: Box): boolean {
  const isLaidOut = (item: DisplayItem): boolean => {
    const inks = ['fill' in item && item.fill, 'stroke' in item && item.stroke];
    return item.context.softMasks.length > 0 || inks.some((ink) => ink && ink.paint.kind !== 'colour');
  };
  return items.some((item) => isLaidOut(item) && item.context.shown.drawn && overlaps(roughBounds(item, rows), rows));
}

/**
 * Whether something in these rows lies exactly where Poppler must round one way or the other. Errors of floating point
 * then decide, and those depend on the row at which a band begins.
 */
export function hasTies(items: DisplayItem[], rows: Box, dpi: number): boolean {
  const scale = dpi / POINTS_PER_INCH;
  /** Of the y's among points, whether one is `offset` pixels beyond a multiple of `step`. */
  const ties = (points: number[], step: number, offset = 0, within = rows): boolean => {
    for (let at = 1; at < points.length; at += 2) {
      const y = points[at] as number;
      const steps = (y * scale - offset) / step;
      if (y >= within.y && y <= bottomOf(within) && Math.abs(steps - Math.round(steps)) < NEAR) return true;
    }
    return false;
  };
  const edgesOf = (box: Box): number[] => [0, box.y, 0, bottomOf(box)];
  const hasOwnTies = (item: DisplayItem, bounds: Box): boolean => {
    if (item.kind === 'shading') return false;
    if (item.kind === 'image' || item.kind === 'annotation') return ties(edgesOf(bounds), 1 / 4, 0, bounds);

    if (item.kind === 'glyphs') {
      if (item.stroke) return true;
      const isCached = scaleOf(item.matrix) * scale < LARGEST_CACHED;
      return ties(item.places, isCached ? 1 : 1 / 4, 0, grow(rows, 2 * scaleOf(item.matrix)));
    }
    const { subpaths } = item.shape;
    // A lone rectangle is moved to whole pixels; other paths are sampled at quarters.
    const isSnapped = !item.stroke && subpaths.length === 1 && rectangleOf(subpaths[0] as number[]) !== undefined;
    if (isSnapped) return ties(edgesOf(bounds), 1, 1 / 2);
    const half = ((item.stroke?.widths[0] ?? 0) / 2) * scale;
    return subpaths.some((points) => [0, half, -half].some((offset) => ties(points, 1 / 4, offset, bounds)));
  };
  const clips = new Set<Clip>();
  for (const item of items) {
    const bounds = roughBounds(item, rows);
    if (!item.context.shown.drawn || !overlaps(grow(bounds, NEAR), rows)) continue;
    if (hasOwnTies(item, bounds)) return true;
    for (let clip = item.context.clip; clip && !clips.has(clip); clip = clip.outer) clips.add(clip);
  }

  return [...clips].some(({ shape }) =>
    shape.subpaths.some((points) => ties(points, boundsOfShape(shape).isRectangle ? 1 : 1 / 4)),
  );
}
