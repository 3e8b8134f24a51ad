import { flattenCubic } from '../../../../model/curves.js';
import { Unreadable } from '../../objects/objects.js';

type Segment = [number, number] | [number, number, number, number, number, number];

/** How far an outline may stray from its curves, in ems. */
const TOLERANCE = 0.002;
/** No real glyph reaches so many ems from its origin. */
const MAX_REACH = 100;

/** Collects a glyph's contours in the font's own units. */
export class Pen {
  x = 0;
  y = 0;
  private readonly contours: Segment[][] = [];
  private open: Segment[] | undefined;

  moveTo(x: number, y: number): void {
    this.open = undefined;
    this.x = x;
    this.y = y;
  }

  move(dx: number, dy: number): void {
    this.moveTo(this.x + dx, this.y + dy);
  }

  line(dx: number, dy: number): void {
    this.add([this.x + dx, this.y + dy]);
  }

  /** Each point is relative to the one before. */
  curve(dx1: number, dy1: number, dx2: number, dy2: number, dx3: number, dy3: number): void {
    const [x, y] = [this.x + dx1, this.y + dy1];
    this.add([x, y, x + dx2, y + dy2, x + dx2 + dx3, y + dy2 + dy3]);
  }

  /** A line or a cubic curve, by its points. */
  add(segment: Segment): void {
    if (!this.open) {
      this.open = [[this.x, this.y]];
      this.contours.push(this.open);
    }
    this.open.push(segment);
    this.x = segment[segment.length - 2] as number;
    this.y = segment[segment.length - 1] as number;
  }

  /** The closed contours, in ems. */
  outline([a = 1, b = 0, c = 0, d = 1, e = 0, f = 0]: number[]): number[][] {
    const toEms = (value: number, index: number, points: number[]): number => {
      const isX = index % 2 === 0;
      const ems = isX
        ? a * value + c * (points[index + 1] as number) + e
        : b * (points[index - 1] as number) + d * value + f;
      if (!(Math.abs(ems) < MAX_REACH)) throw new Unreadable('a glyph is absurdly large');
      return ems;
    };
    return this.contours.map((segments) => {
      const line: number[] = [];
      for (const segment of segments) {
        const points = segment.map(toEms) as Segment;
        if (points.length === 2) line.push(...points);
        else flattenCubic(line, ...points, TOLERANCE);
      }
      const [x = 0, y = 0] = line;
      if (line.at(-2) !== x || line.at(-1) !== y) line.push(x, y);
      return line;
    });
  }
}
