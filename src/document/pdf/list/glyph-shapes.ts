import { type Box, boxFromEdges, grow } from '../../../model/box.js';
import { boundsOfPoints, cornersOf, transformBox } from '../../../model/matrix.js';
import type { DisplayItem, GlyphShape, PathItem } from '../../display-list.js';
import type { Glyph } from '../fonts/glyph.js';
import { once } from '../fonts/lazy.js';
import { digest } from '../objects/digest.js';

/** Around a glyph that has no outline, in ems beyond its advance and its baseline. */
const ROOM = { aside: 0.35, below: 0.35, above: 1.1 };

/** `drawn` is what a Type 3 glyph's procedure paints, in ems. */
export function shapeOf(glyph: Glyph, drawn?: DisplayItem[]): GlyphShape {
  const { text, advance, placed, substitute, procedure } = glyph;
  const look = drawn ? digest(JSON.stringify([drawn, procedure?.box, procedure?.matrix])) : glyph.id;
  // Outlines take longer than all the rest, and pages that are equal never need them.
  const outline = once(() => (drawn ? outlineOf(drawn) : glyph.outline));
  const box = once(() => {
    const contours = drawn?.map((item) => cornersOf(boxOfItem(item))) ?? outline();
    if (contours) return contours.length > 0 ? boundsOfPoints(contours) : null;
    if (placed && /^[ \u00a0]$/.test(text) && substitute !== undefined) return null;
    return boxFromEdges(-ROOM.aside, -ROOM.below, Math.max(advance, ROOM.aside) + ROOM.aside, ROOM.above);
  });
  return {
    // Where we cannot read the text, Poppler may.
    id: text && placed ? look : `${look} ${glyph.textId}`,
    text,
    advance,
    placed,
    substitute,
    get outline() {
      return outline();
    },
    get box() {
      return box();
    },
  };
}

/** Only a glyph of plain fills in one paint is like one of an ordinary font. */
function outlineOf(items: DisplayItem[]): number[][] | undefined {
  const fills = items.filter((item): item is PathItem => item.kind === 'path' && !item.stroke);
  const isPlain = ({ fill, context }: PathItem): boolean =>
    fill?.paint.kind === 'colour' &&
    fill.paint.components.every((value) => value === 0) &&
    fill.opacity === 1 &&
    !context.clip;
  if (fills.length < items.length || !fills.every(isPlain)) return undefined;
  return fills.flatMap(({ shape }) => shape.subpaths.map((points) => [...points, ...points.slice(0, 2)]));
}

function boxOfItem(item: DisplayItem): Box {
  if (item.kind === 'path') return grow(boundsOfPoints(item.shape.subpaths), item.stroke?.width ?? 0);
  if (item.kind === 'image') return transformBox({ x: 0, y: 0, width: 1, height: 1 }, item.matrix);
  return item.context.clip ? boundsOfPoints(item.context.clip.shape.subpaths) : boxFromEdges(-2, -2, 3, 3);
}
