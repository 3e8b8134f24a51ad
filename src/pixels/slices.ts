import { areaOf, type Box, bottomOf, boundsOf, boxFromEdges, clip, grow, overlaps, rightOf } from '../model/box.js';

/** Both sides of a slice fit in about 100 MB. */
const MOST_PIXELS = 16e6;
/** Starting Poppler again costs about as much as drawing and reading this many pixels. */
const PROCESS_PIXELS = 3e6;

export interface Slice {
  box: Box;
  /** The parts of the given boxes that this slice answers for. */
  parts: Box[];
}

/** Few and small rectangles within `bounds` that cover the boxes and a margin around them. All is in pixels. */
export function planSlices(boxes: Box[], margin: number, bounds: Box): Slice[] {
  const parts = within(boxes, bounds);
  if (parts.length === 0) return [];
  const core = boundsOf(parts);
  const box = clip(grow(core, margin), bounds);
  const gap = widestGap(parts);
  const tooLarge = areaOf(box) > MOST_PIXELS && Math.max(core.width, core.height) > margin;
  if (!tooLarge && (gap.height - 2 * margin) * box.width < PROCESS_PIXELS) return [{ box, parts }];
  const halves = tooLarge ? halve(core) : cutAt(core, gap.y);
  return halves.flatMap((half) => planSlices(within(parts, half), margin, bounds));
}

function within(boxes: Box[], bounds: Box): Box[] {
  return boxes.filter((box) => overlaps(box, bounds)).map((box) => clip(box, bounds));
}

/** The tallest band between the boxes that none of them touches. */
function widestGap(boxes: Box[]): { y: number; height: number } {
  let widest = { y: 0, height: 0 };
  let reached: number | undefined;
  for (const box of boxes.toSorted((a, b) => a.y - b.y)) {
    reached ??= box.y;
    if (box.y - reached > widest.height) widest = { y: reached, height: box.y - reached };
    reached = Math.max(reached, bottomOf(box));
  }
  return widest;
}

function halve(box: Box): Box[] {
  if (box.height >= box.width) return cutAt(box, box.y + Math.floor(box.height / 2));
  const x = box.x + Math.floor(box.width / 2);
  return [boxFromEdges(box.x, box.y, x, bottomOf(box)), boxFromEdges(x, box.y, rightOf(box), bottomOf(box))];
}

function cutAt(box: Box, y: number): Box[] {
  return [boxFromEdges(box.x, box.y, rightOf(box), y), boxFromEdges(box.x, y, rightOf(box), bottomOf(box))];
}
