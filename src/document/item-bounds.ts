import { type Box, grow } from '../model/box.js';
import { boundsOfPoints, transformBox } from '../model/matrix.js';
import { onceFor } from '../model/once.js';
import type { DisplayItem, GlyphRun, PathItem, Stroke } from './display-list.js';

const UNIT_SQUARE: Box = { x: 0, y: 0, width: 1, height: 1 };
/** In ems: how far from its origin a glyph may reach whose box is only a guess. */
const GLYPH_REACH = 2;

/** A box around an item that is quick to find. Its clip is not heeded. */
export function roughBounds(item: DisplayItem, page: Box): Box {
  switch (item.kind) {
    case 'glyphs':
    case 'path':
      return measure(item);
    case 'image':
      return transformBox(UNIT_SQUARE, item.matrix);
    case 'annotation':
      return item.box;
    case 'shading':
      return item.context.clip ? boundsOfPoints(item.context.clip.shape.subpaths) : page;
  }
}

/** How far ink may lie from the path. A sharp corner reaches as far as its limit. */
export function reachOfPen({ widths, join, miterLimit }: Stroke): number {
  return (Math.max(...widths) / 2) * Math.max(Math.SQRT2, join === 0 ? miterLimit : 0);
}

const measure = onceFor(
  (item: GlyphRun | PathItem): Box =>
    item.kind === 'glyphs'
      ? grow(boundsOfPoints([item.places]), reachOfGlyphs(item))
      : grow(boundsOfPoints(item.shape.subpaths), item.stroke ? reachOfPen(item.stroke) : 0),
);

function reachOfGlyphs({ glyphs, matrix: [a, b, c, d], stroke }: GlyphRun): number {
  let ems = GLYPH_REACH;
  for (const { box } of glyphs) if (box) ems = Math.max(ems, -box.x, -box.y, box.x + box.width, box.y + box.height);
  return ems * Math.max(Math.abs(a) + Math.abs(c), Math.abs(b) + Math.abs(d)) + (stroke ? reachOfPen(stroke) : 0);
}
