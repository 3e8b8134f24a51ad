import type { Point } from '../../../../model/box.js';
import { Unreadable } from '../../objects/objects.js';
import { Pen } from './pen.js';

export interface GlyphData {
  data: Buffer;
  /** The left side bearing. */
  bearing: number;
}

interface Component {
  glyph: number;
  /** Where its glyph number is written. */
  numberAt: number;
  flags: number;
  /** An offset, or the numbers of two points to bring together. */
  place: [number, number];
  matrix: [number, number, number, number];
}

interface Knot extends Point {
  isOnCurve: boolean;
}

interface Shape {
  contours: Knot[][];
  /** Where the pen is, along x. */
  origin: number;
}

/** In one glyph, at any depth. */
export const MAX_COMPONENTS = 64;
const [WORD_ARGUMENTS, IS_OFFSET, ONE_SCALE, MORE_COMPONENTS, TWO_SCALES, MATRIX] = [1, 2, 8, 0x20, 0x40, 0x80];
const [LENDS_METRICS, SCALES_OFFSET] = [0x200, 0x800];
const [ON_CURVE, SHORT_X, SHORT_Y, REPEATS, SAME_X, SAME_Y] = [1, 2, 4, 8, 0x10, 0x20];
const HEADER_BYTES = 10;

export function drawGlyph(glyph: number, load: (glyph: number) => GlyphData): Pen {
  let components = 0;
  const shapeOf = (number: number): Shape => {
    if (components++ > MAX_COMPONENTS) throw new Unreadable('a glyph has too many components');
    const { data, bearing } = load(number);
    if (data.length === 0) return { contours: [], origin: -bearing };
    const shape = { contours: simpleContours(data), origin: data.readInt16BE(2) - bearing };
    for (const component of componentsOf(data)) {
      const part = shapeOf(component.glyph);
      if (component.flags & LENDS_METRICS) shape.origin = part.origin;
      shape.contours = shape.contours.concat(placeComponent(component, part.contours, shape.contours));
    }
    return shape;
  };
  const { contours, origin } = shapeOf(glyph);
  const pen = new Pen();
  for (const knots of contours)
    drawContour(
      pen,
      knots.map((knot) => ({ ...knot, x: knot.x - origin })),
    );
  return pen;
}

/** None for a simple glyph. */
export function* componentsOf(data: Buffer): Generator<Component> {
  if (data.length === 0 || data.readInt16BE(0) >= 0) return;
  for (let at = HEADER_BYTES, flags = MORE_COMPONENTS; flags & MORE_COMPONENTS; ) {
    flags = data.readUInt16BE(at);
    const numberAt = at + 2;
    const size = flags & WORD_ARGUMENTS ? 2 : 1;
    const argument = (from: number): number =>
      flags & IS_OFFSET ? data.readIntBE(from, size) : data.readUIntBE(from, size);
    const scalesAt = at + 4 + 2 * size;
    const count = flags & ONE_SCALE ? 1 : flags & TWO_SCALES ? 2 : flags & MATRIX ? 4 : 0;
    const [a = 1, b = a, c = 0, d = 0] = Array.from(
      { length: count },
      (_, index) => data.readInt16BE(scalesAt + 2 * index) / 0x4000,
    );
    const place: Component['place'] = [argument(at + 4), argument(at + 4 + size)];
    yield {
      glyph: data.readUInt16BE(numberAt),
      numberAt,
      flags,
      place,
      matrix: count === 4 ? [a, b, c, d] : [a, 0, 0, b],
    };
    at = scalesAt + 2 * count;
  }
}

function placeComponent({ flags, place, matrix: [a, b, c, d] }: Component, part: Knot[][], before: Knot[][]): Knot[][] {
  const scaled = part.map((knots) =>
    knots.map(({ x, y, isOnCurve }) => ({ x: a * x + c * y, y: b * x + d * y, isOnCurve })),
  );
  let [dx, dy] = place;
  if (!(flags & IS_OFFSET)) {
    const [to, from] = [before.flat()[dx], scaled.flat()[dy]];
    if (!to || !from) throw new Unreadable('a component is tied to a missing point');
    [dx, dy] = [to.x - from.x, to.y - from.y];
  } else if (flags & SCALES_OFFSET) [dx, dy] = [dx * Math.hypot(a, c), dy * Math.hypot(b, d)];
  return scaled.map((knots) => knots.map(({ x, y, isOnCurve }) => ({ x: x + dx, y: y + dy, isOnCurve })));
}

function simpleContours(data: Buffer): Knot[][] {
  const count = data.readInt16BE(0);
  if (count <= 0) return [];
  const ends = Array.from({ length: count }, (_, index) => data.readUInt16BE(HEADER_BYTES + 2 * index) + 1);
  if (ends.some((end, index) => end <= (ends[index - 1] ?? 0))) throw new Unreadable('odd contours');
  const total = ends.at(-1) as number;
  let at = HEADER_BYTES + 2 * count;
  at += 2 + data.readUInt16BE(at);
  const flags: number[] = [];
  while (flags.length < total) {
    const flag = data.readUInt8(at++);
    for (let left = flag & REPEATS ? data.readUInt8(at++) : 0; left >= 0; left--) flags.push(flag);
  }
  if (flags.length > total) throw new Unreadable('odd contours');
  const coordinates = (short: number, same: number): number[] => {
    let value = 0;
    return flags.map((flag) => {
      if (flag & short) value += flag & same ? data.readUInt8(at++) : -data.readUInt8(at++);
      else if (!(flag & same)) {
        value += data.readInt16BE(at);
        at += 2;
      }
      return value;
    });
  };
  const [xs, ys] = [coordinates(SHORT_X, SAME_X), coordinates(SHORT_Y, SAME_Y)];
  const knots = flags.map((flag, index) => ({
    x: xs[index] as number,
    y: ys[index] as number,
    isOnCurve: (flag & ON_CURVE) !== 0,
  }));
  return ends.map((end, index) => knots.slice(ends[index - 1] ?? 0, end));
}

function drawContour(pen: Pen, knots: Knot[]): void {
  // A lone point only anchors others.
  if (knots.length < 2) return;
  // Between two control points lies a point of the curve that is not written.
  const towards = (control: Knot, next: Knot): Point =>
    next.isOnCurve ? next : { x: (control.x + next.x) / 2, y: (control.y + next.y) / 2 };
  const [first, last] = [knots[0] as Knot, knots.at(-1) as Knot];
  const start = first.isOnCurve ? first : towards(first, last);
  pen.moveTo(start.x, start.y);
  for (const [index, knot] of knots.entries()) {
    const { x, y } = knot;
    if (!knot.isOnCurve) {
      const end = towards(knot, knots[index + 1] ?? first);
      pen.add([(pen.x + 2 * x) / 3, (pen.y + 2 * y) / 3, (end.x + 2 * x) / 3, (end.y + 2 * y) / 3, end.x, end.y]);
    } else if (x !== pen.x || y !== pen.y) pen.add([x, y]);
  }
}
