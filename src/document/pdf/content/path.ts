import { flattenCubic } from '../../../model/curves.js';
import { transform } from '../../../model/matrix.js';
import type { Shape } from '../../display-list.js';
import type { Frame, Operator, Operators } from './frame.js';
import type { State } from './state.js';

export const PATH_OPERATORS: Operators = {
  m: ['nn', ({ path, state }, x: number, y: number) => path.move(transform([x, y], state.ctm))],
  l: ['nn', ({ path, state }, x: number, y: number) => path.line(transform([x, y], state.ctm))],
  c: ['nnnnnn', ({ path, state }, ...points: number[]) => path.curve(points, state)],
  v: ['nnnn', ({ path, state }, ...points: number[]) => path.curve(points, state)],
  y: ['nnnn', ({ path, state }, ...points: number[]) => path.curve([...points, ...points.slice(2)], state)],
  h: ['', ({ path }) => path.close()],
  re: ['nnnn', rectangle],
  W: ['', (frame) => (frame.clips = 'nonzero')],
  'W*': ['', (frame) => (frame.clips = 'even-odd')],
  ...Object.fromEntries(['S', 's', 'f', 'F', 'f*', 'B', 'B*', 'b', 'b*', 'n'].map((name) => [name, painting(name)])),
};

/** The path under construction, transformed and flattened. */
export class PathBuilder {
  private subpaths: number[][] = [];
  private closed: boolean[] = [];

  line(point: number[]): void {
    this.open()?.push(point[0] as number, point[1] as number);
  }

  /** With only two points, the first control point is the pen. */
  curve(given: number[], { ctm, flatness }: State): void {
    const points = this.open();
    if (!points) return;
    const moved = transform(given, ctm);
    const all = moved.length === 4 ? points.slice(-2).concat(moved) : moved;
    flattenCubic(points, ...(all as [number, number, number, number, number, number]), flatness);
  }

  close(): void {
    const points = this.subpaths.at(-1);
    if (!points || this.closed.at(-1)) return;
    const x = points[0] as number;
    const y = points[1] as number;
    if (points.length === 2 || points.at(-2) !== x || points.at(-1) !== y) points.push(x, y);
    this.closed[this.closed.length - 1] = true;
  }

  /** Ends the path. Undefined if there is none. */
  take(evenOdd: boolean): Shape | undefined {
    const { subpaths, closed } = this;
    if (subpaths.length === 0) return undefined;
    this.dropLonePoint();
    this.subpaths = [];
    this.closed = [];
    return { subpaths, closed, evenOdd };
  }

  move(points: number[]): void {
    this.dropLonePoint();
    this.subpaths.push(points);
    this.closed.push(false);
  }

  private dropLonePoint(): void {
    if (this.subpaths.at(-1)?.length !== 2) return;
    this.subpaths.pop();
    this.closed.pop();
  }

  /** After a closed subpath, another begins at its end. */
  private open(): number[] | undefined {
    const last = this.subpaths.at(-1);
    if (last && this.closed.at(-1)) this.move(last.slice(-2));
    return this.subpaths.at(-1);
  }
}

function rectangle({ path, state }: Frame, x: number, y: number, width: number, height: number): void {
  path.move(transform([x, y, x + width, y, x + width, y + height, x, y + height], state.ctm));
  path.close();
}

function painting(name: string): Operator {
  const [closes, fills, strokes, evenOdd] = [
    /^[sb]/.test(name),
    /[fb]/i.test(name),
    /[sb]/i.test(name),
    name.endsWith('*'),
  ];
  const paint = (frame: Frame): void => {
    const { interpreter, state, path, clips } = frame;
    if (closes) path.close();
    const shape = path.take(evenOdd);
    frame.clips = undefined;
    if (fills || strokes)
      interpreter.device.path(shape ?? { subpaths: [], closed: [], evenOdd }, fills, strokes, state);
    if (shape && clips) state.clip = { shape: { ...shape, evenOdd: clips === 'even-odd' }, outer: state.clip };
  };
  return ['', paint];
}
