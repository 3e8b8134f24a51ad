import { areaOf, type Box, bottomOf, boxFromEdges, type Point, rightOf } from '../../model/box.js';
import { groupBy } from '../../model/groups.js';
import { type Frame, pixelsOf } from '../../raster/frame.js';
import type { Arena } from '../../raster/kernels.js';
import { NO_SHIFT } from '../../raster/shift.js';
import type { Turn } from '../geometry.js';
import { turnFrame, type UprightFrame } from './apply.js';

/** Levels by which a plain background may vary. */
const PLAIN = 6;

/** The ink around a line of text. Places are upright pixels, from which `offset` is left out. */
export class LineInk {
  private readonly pixels: Buffer;
  private readonly frame: UprightFrame;

  constructor(
    arena: Arena,
    frame: Frame,
    turn: Turn,
    private readonly offset: Point,
  ) {
    this.pixels = pixelsOf(arena, frame);
    this.frame = turnFrame(frame, NO_SHIFT, turn);
  }

  /** Whether a box holds nothing but background and rules that run through it from left to right. */
  isPlain(box: Box): boolean {
    for (let y = box.y; y < bottomOf(box); y++) {
      for (let x = box.x + 1; x < rightOf(box); x++)
        if (differ(this.colourAt(x, y), this.colourAt(box.x, y))) return false;
    }
    return true;
  }

  /** The bounds of each connected mark in an area, on the colour that most of its top and bottom edges have. */
  marksIn(area: Box): Box[] {
    const { x, y, width, height } = area;
    const rim = [y, y + height - 1].flatMap((row) =>
      Array.from({ length: width }, (_, at) => this.colourAt(x + at, row)),
    );
    const [paper = 0] = [...groupBy(rim, (colour) => colour).values()].reduce((a, b) => (b.length > a.length ? b : a));
    const ink = new Uint8Array(areaOf(area)).map((_, index) =>
      Number(differ(this.colourAt(x + (index % width), y + Math.floor(index / width)), paper)),
    );
    const marks: Box[] = [];
    for (let start = ink.indexOf(1); start >= 0; start = ink.indexOf(1, start)) {
      const mark = takeMark(ink, width, start);
      marks.push({ ...mark, x: mark.x + x, y: mark.y + y });
    }
    return marks;
  }

  /** Beyond the page, its edge goes on. */
  private colourAt(x: number, y: number): number {
    const { bounds, at } = this.frame;
    const column = Math.max(bounds.x, Math.min(x + this.offset.x, rightOf(bounds) - 1));
    const row = Math.max(bounds.y, Math.min(y + this.offset.y, bottomOf(bounds) - 1));
    return this.pixels.readUIntBE(at(column, row), 3);
  }
}

function differ(a: number, b: number): boolean {
  return a !== b && [0, 8, 16].some((shift) => Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)) > PLAIN);
}

/** Clears the ink that is connected to one pixel, and returns its bounds. */
function takeMark(ink: Uint8Array, width: number, start: number): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  const waiting = [start];
  for (let index = waiting.pop(); index !== undefined; index = waiting.pop()) {
    if (!ink[index]) continue;
    ink[index] = 0;
    const [x, y] = [index % width, Math.floor(index / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    waiting.push(index - width, index + width, x > 0 ? index - 1 : index, x < width - 1 ? index + 1 : index);
  }
  return boxFromEdges(left, top, right + 1, bottom + 1);
}
