import type {
  Context,
  DisplayItem,
  GlyphRun,
  GlyphShape,
  ImageItem,
  Ink,
  Shape,
  Stroke,
} from '../../document/display-list.js';
import { reachOfPen, roughBounds } from '../../document/item-bounds.js';
import { boundsOfShape, rectangleOf, whereIs } from '../../document/shapes.js';
import { ASCENT, DESCENT } from '../../document/word-builder.js';
import {
  areaOf,
  type Box,
  boxFromEdges,
  clip,
  encloses,
  grow,
  overlaps,
  type Point,
  translate,
} from '../../model/box.js';
import { indexBoxes } from '../../model/box-index.js';
import { boundsOfPoints, cornersOf, transform, transformBox } from '../../model/matrix.js';
import { segmentsOf } from '../../model/polylines.js';
import { type Rule, rulesOf } from './rectangles.js';

/** The unit in which display lists are paired. Writers group these into items as they like. */
export type Mark = GlyphMark | RectMark | FillMark | StrokeMark | ImageMark | AnnotationMark;

interface Common {
  /** Rises in painting order. */
  order: number;
  context: Context;
  /** Surely holds its ink. */
  box: Box;
  /** The clips that cut into it. */
  clips: Shape[];
  ink?: Ink;
  stroke?: Stroke;
}

type Style = Omit<Common, 'box' | 'clips'>;

export interface GlyphMark extends Common, Point {
  kind: 'glyph';
  run: GlyphRun;
  glyph: GlyphShape;
}

/** A filled rectangle, or a level or upright stretch of a stroke: a rule can be written as either. */
export interface RectMark extends Common, Rule {
  kind: 'rect';

  /** The stroke that it is a stretch of. */
  path?: Pick<StrokeMark, 'lines' | 'closed'>;
}

export interface FillMark extends Common {
  kind: 'fill';
  lines: number[][];
  evenOdd: boolean;
}

export interface StrokeMark extends Common {
  kind: 'stroke';
  lines: number[][];
  closed: boolean;
  stroke: Stroke;
}

export interface ImageMark extends Common {
  kind: 'image';
  image: ImageItem;
}

export interface AnnotationMark extends Common {
  kind: 'annotation';
  id: string;
}

/** A rectangle up to this many points thick, and longer than that, is a line. */
export const THICKEST_LINE = 4;

/** Cuts an item into marks. A glyph run gives one entry for each glyph: null for those that leave no ink or are `taken`. */
export function marksOf(item: DisplayItem, place: number, page: Box, taken?: Uint8Array): (Mark | null)[] {
  const { context } = item;
  if (item.kind === 'glyphs')
    return item.glyphs.map(({ box }, index) =>
      !box || taken?.[index] ? null : glyphMark(item, place, index, 1, page),
    );
  const base = { order: place, context, clips: [] };
  if (item.kind === 'annotation') return [{ ...base, kind: 'annotation', id: item.id, box: item.box }];
  if (item.kind === 'shading') return [clipped({ ...base, kind: 'rect', box: page, ink: item.fill }, page)];
  if (item.kind === 'image') {
    return [clipped({ ...base, kind: 'image', image: item, ink: item.fill, box: roughBounds(item, page) }, page)];
  }
  const { shape, fill, stroke } = item;
  const marks = fill ? fillMarks(shape, { order: place, context, ink: fill }) : [];
  if (stroke) addStrokeMarks(shape, { order: place + 0.5, context, ink: stroke, stroke }, marks);
  return marks.map((mark) => clipped(mark, page));
}

export function isLine(mark: Mark): boolean {
  const { width, height } = mark.box;
  const thickness = Math.min(width, height);
  const length = Math.max(width, height);
  return (
    mark.kind === 'stroke' ||
    (mark.kind === 'rect' && (mark.stroke !== undefined || (thickness <= THICKEST_LINE && length > 3 * thickness)))
  );
}

/** Whether its ink may lie outside its box: a glyph of unknown place, or what a viewer makes up for an annotation. */
export function mayLieAnywhere(mark: Mark): boolean {
  if (mark.kind === 'glyph') return !mark.glyph.placed;
  return mark.kind === 'annotation' && !['Link', 'Widget'].includes(mark.context.annotation ?? '');
}

/** Boxes that together hold a mark's ink, and little else. */
export function footprintOf(mark: Mark): Box[] {
  if (mark.kind !== 'stroke') return [mark.box];
  return segmentsOf(mark.lines).map((segment) =>
    clip(grow(boundsOfPoints([segment]), reachOfPen(mark.stroke)), mark.box),
  );
}

/** Its advance by the height of a word. */
export function roomOfGlyph({ glyph, run, x, y }: GlyphMark, advance = glyph.advance): Box {
  return translate(transformBox(boxFromEdges(0, -DESCENT, advance, ASCENT), run.matrix), { x, y });
}

/** Undefined if its outline is not known, or is not all that it draws. */
export function asFill(mark: GlyphMark): FillMark | undefined {
  const [a, b, c, d] = mark.run.matrix;
  const lines = mark.glyph.outline?.map((points) => transform(points, [a, b, c, d, mark.x, mark.y]));
  return lines && !mark.stroke ? { ...mark, kind: 'fill', lines, evenOdd: false } : undefined;
}

/** The mark of a glyph, with the box of `count` glyphs from it on. Null if they leave no ink. */
export function glyphMark(run: GlyphRun, order: number, from: number, count: number, page: Box): GlyphMark | null {
  const { context, fill, stroke, places, glyphs } = run;
  if (!(fill || stroke)) return null;
  const { 0: a, 1: b, 2: c, 3: d } = run.matrix;
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (let index = from; index < from + count; index++) {
    const own = glyphs[index]?.box;
    if (!own) continue;
    const middleX = own.x + own.width / 2;
    const middleY = own.y + own.height / 2;
    const x = (places[2 * index] as number) + a * middleX + c * middleY;
    const y = (places[2 * index + 1] as number) + b * middleX + d * middleY;
    const across = (Math.abs(a) * own.width + Math.abs(c) * own.height) / 2;
    const down = (Math.abs(b) * own.width + Math.abs(d) * own.height) / 2;
    left = Math.min(left, x - across);
    right = Math.max(right, x + across);
    top = Math.min(top, y - down);
    bottom = Math.max(bottom, y + down);
  }
  if (left > right) return null;
  const box = grow(boxFromEdges(left, top, right, bottom), stroke ? reachOfPen(stroke) : 0);
  const x = places[2 * from] as number;
  const y = places[2 * from + 1] as number;
  const glyph = glyphs[from] as GlyphShape;
  const mark: GlyphMark = {
    kind: 'glyph',
    order,
    context,
    box,
    clips: [],
    ink: fill ?? stroke,
    stroke,
    run,
    glyph,
    x,
    y,
  };
  return clipped(mark, page) as GlyphMark | null;
}

function fillMarks({ subpaths, evenOdd }: Shape, style: Style): Mark[] {
  const rectangles = subpaths.map(rectangleOf).filter((box) => box !== undefined);
  const touching =
    rectangles.length === subpaths.length && rectangles.length > 1 ? indexBoxes(rectangles, (box) => box) : undefined;
  const areApart =
    rectangles.length === subpaths.length &&
    rectangles.every((box) => !touching || touching(grow(box, -1e-3)).length <= 1);
  if (areApart) return rectangles.map((box) => rectMark(style, { box }));
  const { order, context, ink } = style;
  const lines = subpaths.map(closedUp);
  return [{ kind: 'fill', order, context, box: boundsOfPoints(subpaths), clips: [], ink, lines, evenOdd }];
}

function addStrokeMarks({ subpaths, closed }: Shape, style: Style & { stroke: Stroke }, marks: Mark[]): void {
  const { order, context, ink, stroke } = style;
  subpaths.forEach((points, index) => {
    const path = { lines: [points], closed: closed[index] === true };
    const rules = rulesOf(points, path.closed, stroke);
    for (const rule of rules ?? []) marks.push(rectMark(style, rule, path));
    if (rules) return;
    const box = grow(boundsOfPoints([points]), reachOfPen(stroke));
    marks.push({ kind: 'stroke', order, context, box, clips: [], ink, stroke, lines: path.lines, closed: path.closed });
  });
}

/** A table has hundreds, and spreading objects into each would cost more than pairing them. */
function rectMark(
  { order, context, ink, stroke }: Style,
  { box, ends, dashesFrom }: Rule,
  path?: RectMark['path'],
): RectMark {
  return { kind: 'rect', order, context, box, clips: [], ink, stroke, path, ends, dashesFrom };
}

function closedUp(points: number[]): number[] {
  return points[0] === points.at(-2) && points[1] === points.at(-1) ? points : [...points, ...points.slice(0, 2)];
}

/** Null if nothing of it is left. A rectangle takes the shape of what it is clipped to. */
function clipped(whole: Mark, page: Box): Mark | null {
  let mark = whole;
  let bounds = page;
  const clips: Shape[] = [];
  for (let each = mark.context.clip; each; each = each.outer) {
    const { box, isRectangle } = boundsOfShape(each.shape);
    if (isRectangle) bounds = clip(bounds, box);
    else if (whereIs(mark.box, each.shape) !== 'inside') clips.push(each.shape);
  }
  if (!encloses(bounds, mark.box)) {
    if (!overlaps(bounds, grow(mark.box, 1e-3))) return null;
    mark = { ...mark, box: clip(mark.box, bounds) };
    // The edges that do not cut it are left out, since writers differ in those.
    if (mark.kind !== 'rect' && !encloses(bounds, clip(whole.box, page))) {
      clips.push({ subpaths: [closedUp(cornersOf(mark.box))], closed: [true], evenOdd: false });
    }
  }
  if (clips.length === 0) return mark;
  const box = clips.reduce((left, shape) => clip(left, boundsOfShape(shape).box), mark.box);
  if (areaOf(box) === 0 && areaOf(mark.box) > 0) return null;
  const [only] = clips;
  if (
    only &&
    clips.length === 1 &&
    mark.kind === 'rect' &&
    !mark.stroke &&
    encloses(grow(mark.box, 0.05), boundsOfShape(only).box)
  ) {
    return { ...mark, kind: 'fill', lines: only.subpaths.map(closedUp), evenOdd: only.evenOdd, box };
  }
  return { ...mark, box, clips };
}
