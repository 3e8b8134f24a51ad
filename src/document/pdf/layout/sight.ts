import {
  areaOf,
  type Box,
  bottomOf,
  centreOf,
  clip,
  encloses,
  grow,
  overlaps,
  type Point,
  rightOf,
} from '../../../model/box.js';
import { cornersOf, transform } from '../../../model/matrix.js';
import type { Clip, Context, DisplayItem, Ink, Shape, Stroke } from '../../display-list.js';
import { boundsOfShape, whereIs } from '../../shapes.js';
import type { Attributes } from '../../snapshot/item.js';
import { measures } from '../../snapshot/measures.js';
import { outlineHash } from './geometry.js';

/** The part of a page that is listed. */
export interface View {
  page: Box;
  leavesOut(box: Box): boolean;
  /** Nothing is left out. */
  isWhole: boolean;
}

export type Hidden = 'clipped' | 'covered';

interface Cover {
  /** It hides what lies in all of these: its own shape, and its clips. */
  shapes: Shape[];
  box: Box;
}

/** Covers are sorted into a grid of so many cells each way. Each keeps only its largest, so that no page takes long. */
const CELLS = 16;
const MOST_IN_CELL = 48;
/** In points: so much may stick out unseen. */
const SLACK = 0.0263;
const UNIT_SQUARE = cornersOf({ x: 0, y: 0, width: 1, height: 1 });

const clipShapes = new WeakMap<Clip, Shape[]>();

/** Tells what keeps an item from being seen. It must be told of the items from the last to the first. */
export class Sight {
  private readonly cells: Cover[][] = [];

  constructor(private readonly view: View) {}

  add(drawn: DisplayItem): void {
    const { context } = drawn;
    if (!context.shown.screen) return;
    for (const own of opaqueShapes(drawn)) {
      const shapes = [own, ...clipsIn(context)];
      const box = shapes.reduce((left, shape) => clip(left, boundsOfShape(shape).box), this.view.page);
      const cover = { shapes, box };
      for (const cell of this.cellsOf(box)) {
        const smaller = cell.findIndex((other) => areaOf(other.box) < areaOf(box));
        cell.splice(smaller < 0 ? cell.length : smaller, 0, cover);
        if (cell.length > MOST_IN_CELL) cell.pop();
      }
    }
  }

  /** Whether any part of a box may be hidden. */
  mayHide(context: Context, box: Box): boolean {
    const isCut = !encloses(this.view.page, box) || clipsIn(context).some((shape) => whereIs(box, shape) !== 'inside');
    return isCut || this.cellsOf(box).some((cell) => cell.some((cover) => overlaps(cover.box, box)));
  }

  /** Why nothing of a box shows, if that is so. */
  hides(context: Context, whole: Box): Hidden | undefined {
    const shapes = clipsIn(context);
    // A hairline has no area, and still shows.
    const box = areaOf(whole) > 0 ? whole : grow(whole, SLACK);
    const left = shapes.reduce((rest, shape) => clip(rest, boundsOfShape(shape).box), clip(box, this.view.page));
    if (areaOf(left) === 0 || shapes.some((shape) => whereIs(left, shape) === 'outside')) return 'clipped';
    const inner = shrunk(left);
    const covers = this.cellsOf({ ...centreOf(left), width: 0, height: 0 })[0] ?? [];
    const isCovered = covers.some((cover) => cover.shapes.every((shape) => whereIs(inner, shape) === 'inside'));
    return isCovered ? 'covered' : undefined;
  }

  /** The clips that cut into a box. Writers differ in the others, which change nothing. */
  clipsOf(context: Context, box: Box, at: Point): Attributes {
    const cutting = clipsIn(context).filter((shape) => whereIs(shrunk(box), shape) === 'across');
    if (cutting.length === 0) return {};
    const boxes = cutting.map(boundsOfShape).filter(({ isRectangle }) => isRectangle);
    const shapes = cutting.filter((shape) => !boundsOfShape(shape).isRectangle);
    const onPage = clip(box, this.view.page);
    const left = boxes.reduce((rest, each) => clip(rest, each.box), onPage);
    const cut = [
      left.x - onPage.x,
      left.y - onPage.y,
      rightOf(onPage) - rightOf(left),
      bottomOf(onPage) - bottomOf(left),
    ];
    const origins = shapes.map((shape) => boundsOfShape(shape).box).flatMap(({ x, y }) => [x - at.x, y - at.y]);
    return {
      cut: measures(cut) === '0,0,0,0' ? undefined : measures(cut),
      clip: shapes.map(outlineHash).join() || undefined,
      'clip-rule': shapes.some(({ evenOdd }) => evenOdd) ? 'even-odd' : undefined,
      'clip-from': measures(origins) || undefined,
    };
  }

  private cellsOf(box: Box): Cover[][] {
    const { x, y, width, height } = this.view.page;
    const cell = (share: number): number => Math.max(0, Math.min(Math.floor(share * CELLS), CELLS - 1));
    const found: Cover[][] = [];
    for (let row = cell((box.y - y) / height); row <= cell((bottomOf(box) - y) / height); row++) {
      for (let column = cell((box.x - x) / width); column <= cell((rightOf(box) - x) / width); column++) {
        this.cells[row * CELLS + column] ??= [];
        found.push(this.cells[row * CELLS + column] as Cover[]);
      }
    }
    return found;
  }
}

/** The areas in which an item surely hides all that lies under it. */
function opaqueShapes(drawn: DisplayItem): Shape[] {
  const { blend, softMasks, press } = drawn.context;
  if (blend !== 'Normal' || softMasks.length > 0) return [];
  if (drawn.kind === 'image') {
    const isOpaque = !drawn.masked && drawn.opacity === 1 && !press?.overprint.fill;
    return isOpaque ? [polygon(transform(UNIT_SQUARE, drawn.matrix))] : [];
  }
  if (drawn.kind !== 'path') return [];
  const { shape, fill, stroke } = drawn;
  const fills = isSolid(fill) && !press?.overprint.fill ? [shape] : [];
  return stroke && isSolid(stroke) && !press?.overprint.stroke ? [...fills, ...barOf(shape, stroke)] : fills;
}

/** The ink called None paints nothing. */
function isSolid(ink: Ink | undefined): boolean {
  return ink?.opacity === 1 && ink.paint.kind === 'colour' && !ink.paint.named?.inks.includes('None');
}

/** One straight stroke, as of a marker pen. */
function barOf({ subpaths: [points = [], second] }: Shape, { dash, widths }: Stroke): Shape[] {
  if (second || points.length !== 4 || dash.length > 0) return [];
  const [x = 0, y = 0, toX = 0, toY = 0] = points;
  const scale = Math.min(...widths) / (Math.hypot(toX - x, toY - y) || 1);
  const [across, down] = [(y - toY) * scale, (toX - x) * scale];
  return [polygon(transform(UNIT_SQUARE, [toX - x, toY - y, across, down, x - across / 2, y - down / 2]))];
}

/** Some writers add clip to clip without end, so all rectangles count as one. */
function clipsIn({ clip: innermost }: Context): Shape[] {
  const unknown: Clip[] = [];
  for (let each = innermost; each && !clipShapes.has(each); each = each.outer) unknown.push(each);
  for (const each of unknown.reverse()) {
    const outer = (each.outer && clipShapes.get(each.outer)) ?? [];
    const own = boundsOfShape(each.shape);
    const frame = own.isRectangle ? outer.find((shape) => boundsOfShape(shape).isRectangle) : undefined;
    const shape = frame ? polygon(cornersOf(clip(own.box, boundsOfShape(frame).box))) : each.shape;
    clipShapes.set(each, [shape, ...outer.filter((other) => other !== frame)]);
  }
  return (innermost && clipShapes.get(innermost)) ?? [];
}

function shrunk(box: Box): Box {
  return grow(box, -Math.min(SLACK, box.width / 4), -Math.min(SLACK, box.height / 4));
}

function polygon(corners: number[]): Shape {
  return { subpaths: [corners], closed: [true], evenOdd: false };
}
