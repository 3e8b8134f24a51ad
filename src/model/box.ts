export const POINTS_PER_INCH = 72;

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

/** A rectangle from the top left of the page as displayed: in points, unless its name says pixels. */
export interface Box extends Point, Size {}

export function boxFromEdges(left: number, top: number, right: number, bottom: number): Box {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function rightOf(box: Box): number {
  return box.x + box.width;
}

export function bottomOf(box: Box): number {
  return box.y + box.height;
}

export function centreOf(box: Box): Point {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export function contains(box: Box, point: Point): boolean {
  return point.x >= box.x && point.x <= rightOf(box) && point.y >= box.y && point.y <= bottomOf(box);
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < rightOf(b) && b.x < rightOf(a) && a.y < bottomOf(b) && b.y < bottomOf(a);
}

export function union(a: Box, b: Box): Box {
  const right = Math.max(rightOf(a), rightOf(b));
  const bottom = Math.max(bottomOf(a), bottomOf(b));
  return boxFromEdges(Math.min(a.x, b.x), Math.min(a.y, b.y), right, bottom);
}

/** The part of `box` inside `bounds`; its width or height is 0 when there is none. */
export function clip(box: Box, bounds: Box): Box {
  const x = Math.max(box.x, bounds.x);
  const y = Math.max(box.y, bounds.y);
  const right = Math.min(rightOf(box), rightOf(bounds));
  const bottom = Math.min(bottomOf(box), bottomOf(bounds));
  return boxFromEdges(x, y, Math.max(x, right), Math.max(y, bottom));
}

export function grow(box: Box, byX: number, byY: number = byX): Box {
  return { x: box.x - byX, y: box.y - byY, width: box.width + 2 * byX, height: box.height + 2 * byY };
}

export function translate(box: Box, by: Point): Box {
  return { x: box.x + by.x, y: box.y + by.y, width: box.width, height: box.height };
}

export function scale(box: Box, factor: number): Box {
  return { x: box.x * factor, y: box.y * factor, width: box.width * factor, height: box.height * factor };
}

export function areaOf(size: Size): number {
  return size.width * size.height;
}

export function boxOf(size: Size): Box {
  return { x: 0, y: 0, width: size.width, height: size.height };
}

/** The smallest box of whole pixels that covers a box in points. */
export function toPixels(box: Box, dpi: number): Box {
  const exact = scale(box, dpi / POINTS_PER_INCH);
  return boxFromEdges(Math.floor(exact.x), Math.floor(exact.y), Math.ceil(rightOf(exact)), Math.ceil(bottomOf(exact)));
}

export function toPoints(pixels: Box, dpi: number): Box {
  return scale(pixels, POINTS_PER_INCH / dpi);
}

/** Rounds points to the two decimals that reports carry. */
export function roundPoints(points: number): number {
  return Math.round(points * 100) / 100 + 0;
}

export function roundBox({ x, y, width, height }: Box): Box {
  return { x: roundPoints(x), y: roundPoints(y), width: roundPoints(width), height: roundPoints(height) };
}

export function boundsOf(boxes: Box[]): Box {
  return boxes.reduce(union);
}

export function describePlace({ x, y, width, height }: Box): string {
  return `(${Math.round(x)}, ${Math.round(y)}), ${Math.ceil(width)}×${Math.ceil(height)} pt`;
}

export function spellSize({ width, height }: Size): string {
  return `${roundPoints(width)} × ${roundPoints(height)} pt`;
}

export function encloses(outer: Box, inner: Box): boolean {
  return (
    outer.x <= inner.x && outer.y <= inner.y && rightOf(outer) >= rightOf(inner) && bottomOf(outer) >= bottomOf(inner)
  );
}

/** The parts of a box that lie outside another. */
export function without(box: Box, hole: Box): Box[] {
  if (!overlaps(box, hole)) return [box];
  const inner = clip(hole, box);
  return [
    boxFromEdges(box.x, box.y, rightOf(box), inner.y),
    boxFromEdges(box.x, inner.y, inner.x, bottomOf(inner)),
    boxFromEdges(rightOf(inner), inner.y, rightOf(box), bottomOf(inner)),
    boxFromEdges(box.x, bottomOf(inner), rightOf(box), bottomOf(box)),
  ].filter((part) => areaOf(part) > 0);
}
