import {
  areaOf,
  type Box,
  bottomOf,
  boundsOf,
  boxFromEdges,
  clip,
  grow,
  overlaps,
  rightOf,
  union,
} from '../../../model/box.js';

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
  const cut = bestCut(parts, margin);
  if (cut.pixels + PROCESS_PIXELS < areaOf(box)) return cut.halves.flatMap((half) => planSlices(half, margin, bounds));
  if (areaOf(box) <= MOST_PIXELS || Math.max(core.width, core.height) <= margin) return [{ box, parts }];
  return halve(core).flatMap((half) => planSlices(within(parts, half), margin, bounds));
}

function within(boxes: Box[], bounds: Box): Box[] {
  return boxes.filter((box) => overlaps(box, bounds)).map((box) => clip(box, bounds));
}

/** Of all ways to part the boxes into upper and lower or left and right ones, that which leaves least to draw. */
function bestCut(boxes: Box[], margin: number): { halves: Box[][]; pixels: number } {
  let best = { sorted: boxes, count: 0, pixels: Infinity };
  for (const axis of ['y', 'x'] as const) {
    const sorted = boxes.toSorted((a, b) => a[axis] - b[axis]);
    const [before, after] = [growingAreas(sorted, margin), growingAreas(sorted.toReversed(), margin).reverse()];
    for (let count = 1; count < sorted.length; count++) {
      const pixels = (before[count - 1] as number) + (after[count] as number);
      if (pixels < best.pixels) best = { sorted, count, pixels };
    }
  }
  return { halves: [best.sorted.slice(0, best.count), best.sorted.slice(best.count)], pixels: best.pixels };
}

/** The pixels to draw for the first box, the first two, and so on. */
function growingAreas(boxes: Box[], margin: number): number[] {
  let bounds: Box | undefined;
  return boxes.map((box) => {
    bounds = union(bounds ?? box, box);
    return areaOf(grow(bounds, margin));
  });
}

function halve(box: Box): Box[] {
  const [right, bottom] = [rightOf(box), bottomOf(box)];
  const [x, y] = [box.x + Math.floor(box.width / 2), box.y + Math.floor(box.height / 2)];
  return box.height >= box.width
    ? [boxFromEdges(box.x, box.y, right, y), boxFromEdges(box.x, y, right, bottom)]
    : [boxFromEdges(box.x, box.y, x, bottom), boxFromEdges(x, box.y, right, bottom)];
}
