import { flattenCubic } from '../../../model/curves.js';
import { transform } from '../../../model/matrix.js';
import type { Shape } from '../../display-list.js';
import type { State } from './state.js';

/** The path under construction, transformed and flattened. */
export class PathBuilder {
  private subpaths: number[][] = [];
  private closed: boolean[] = [];

  get isEmpty(): boolean {
    return this.subpaths.length === 0;
  }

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
