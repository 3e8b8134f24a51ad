import { type Box, clip, grow, type Point } from '../../../model/box.js';
import { boundsOfPoints, transform } from '../../../model/matrix.js';
import type { DisplayItem, GlyphRun, ImageItem, PathItem } from '../../display-list.js';
import { reachOfPen, roughBounds } from '../../item-bounds.js';
import { boundsOfShape } from '../../shapes.js';
import { type Attributes, addAttributes, type Item, item, lineOf, word } from '../../snapshot/item.js';
import { measure, measures, shortHash } from '../../snapshot/measures.js';
import { outlineHash, turnOf } from './geometry.js';
import { contextOf, type Nested, paintsOf, spaceName } from './paints.js';
import { rowsOf } from './rows.js';
import { Sight, type View } from './sight.js';
import { textLine } from './text.js';

const EVERYWHERE: View = { page: { x: -1e6, y: -1e6, width: 2e6, height: 2e6 }, leavesOut: () => false, isWhole: true };
const ORIGIN: Point = { x: 0, y: 0 };
const nestedHashes = new WeakMap<DisplayItem[], ReturnType<Nested>>();

/** A line for each item, in painting order. Only `at` is a place on the page, so a move changes nothing else. */
export function listItems(items: DisplayItem[], view: View, origin = ORIGIN): Item[] {
  const sight = new Sight(view);
  const lines: Item[] = [];
  const add = (line: Item, { x, y }: Point): void => {
    if (origin !== ORIGIN) line.attributes.set('at', measures([x - origin.x, y - origin.y]));
    lines.push(line);
  };
  // From the top down, so that what covers an item is known before it.
  for (let end = items.length; end > 0; ) {
    const last = items[--end] as DisplayItem;
    if (last.kind === 'glyphs') {
      const after = end + 1;
      while (items[end - 1]?.kind === 'glyphs') end--;
      const rows = rowsOf(items.slice(end, after) as GlyphRun[], view);
      for (const row of rows.reverse()) add(textLine(row, sight, nested), row.glyphs[0] ?? origin);
    } else {
      const box = boxOfItem(last, view.page);
      if (view.leavesOut(box)) continue;
      add(...graphicLine(last, box, sight));
      sight.add(last);
    }
  }
  return lines.reverse();
}

export function placeOf({ x, y, width, height }: Box): Attributes {
  return { at: measures([x, y]), width: measure(width), height: measure(height) };
}

function graphicLine(drawn: Exclude<DisplayItem, GlyphRun>, box: Box, sight: Sight): [Item, at: Point] {
  const [line, at] = describe(drawn, box);
  const stroke = drawn.kind === 'path' ? drawn.stroke : undefined;
  const isPlain = line.type !== 'path' && stroke?.cap === 0;
  const ink = stroke ? grow(box, isPlain ? Math.max(...stroke.widths) / 2 : reachOfPen(stroke)) : box;
  if (drawn.kind !== 'annotation') addAttributes(line, paintsOf(drawn, at, nested));
  addAttributes(line, contextOf(drawn, at, nested));
  addAttributes(line, sight.clipsOf(drawn.context, ink, at));
  return [addAttributes(line, { hidden: sight.hides(drawn.context, ink) }), at];
}

function describe(drawn: Exclude<DisplayItem, GlyphRun>, box: Box): [Item, at: Point] {
  if (drawn.kind === 'image') return imageLine(drawn);
  if (drawn.kind === 'path') return pathLine(drawn, box);
  const data = drawn.kind === 'annotation' ? shortHash(drawn.id) : undefined;
  return [item(drawn.kind, undefined, { ...placeOf(box), data }), box];
}

function pathLine({ shape, fill, stroke }: PathItem, box: Box): [Item, Point] {
  const [points = [], second] = shape.subpaths;
  const [x = 0, y = 0, toX = 0, toY = 0] = points;
  if (!second && points.length === 4 && !shape.closed[0])
    return [item('line', undefined, { at: measures([x, y]), by: measures([toX - x, toY - y]) }), { x, y }];
  // Dashes begin where the path does.
  const isRectangle = boundsOfShape(shape).isRectangle && (!stroke || (shape.closed[0] && stroke.dash.length === 0));
  if (isRectangle) return [item('rect', undefined, placeOf(box)), box];
  const rule = fill && shape.evenOdd ? 'even-odd' : undefined;
  return [item('path', undefined, { ...placeOf(box), outline: outlineHash(shape), rule }), box];
}

function imageLine({ matrix, pixels, space, lossy, masked, id }: ImageItem): [Item, Point] {
  const [a, b, c, d] = matrix;
  const [x = 0, y = 0] = transform([0, 1], matrix);
  const line = item('image', undefined, {
    ...placeOf({ x, y, width: Math.hypot(a, b), height: Math.hypot(c, d) }),
    ...turnOf(matrix),
    pixels: `${pixels.width}x${pixels.height}`,
    space: space && word(spaceName(space)),
    lossy: lossy !== undefined,
    masked,
    data: shortHash(id),
  });
  return [line, { x, y }];
}

function boxOfItem(drawn: DisplayItem, page: Box): Box {
  if (drawn.kind === 'path') return boundsOfShape(drawn.shape).box;
  let box = roughBounds(drawn, page);
  if (drawn.kind !== 'shading') return box;
  for (let each = drawn.context.clip; each; each = each.outer) box = clip(box, boundsOfPoints(each.shape.subpaths));
  return box;
}

/** The items of a tile or a soft mask as one hash, which is the same wherever they lie. */
function nested(items: DisplayItem[]): ReturnType<Nested> {
  let known = nestedHashes.get(items);
  if (!known) {
    const { x, y } = items[0] ? boxOfItem(items[0], EVERYWHERE.page) : ORIGIN;
    known = { hash: shortHash(listItems(items, EVERYWHERE, { x, y }).map(lineOf).join('\n')), x, y };
    nestedHashes.set(items, known);
  }
  return known;
}
