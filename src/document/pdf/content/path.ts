import { flattenCubic } from '../../../model/curves.js';
import { transform } from '../../../model/matrix.js';
import type { Shape } from '../../display-list.js';
import type { State } from './state.js';

/** The path under construction, transformed and flattened. */
export class PathBuilder {
  private subpaths: number[][] = [];
  private closed: boolean[] = [];

  /** Carries out an operator that adds to the path. False for any other. */
  build(operator: string, operands: number[], { ctm, flatness }: State): boolean {
    if (operator === 'm') this.move(transform(operands, ctm));
    else if (operator === 'l') this.open()?.push(...transform(operands, ctm));
    else if (operator === 'h') this.close();
    else if (operator === 're') {
      const [x = 0, y = 0, width = 0, height = 0] = operands;
      this.move(transform([x, y, x + width, y, x + width, y + height, x, y + height], ctm));
      this.close();
    } else if (operator === 'c' || operator === 'v' || operator === 'y') {
      const [points, given] = [this.open(), transform(operands, ctm)];
      const all = operator === 'v' ? (points ?? []).slice(-2).concat(given) : given.concat(given.slice(-2));
      if (points)
        flattenCubic(points, ...(all.slice(0, 6) as [number, number, number, number, number, number]), flatness);
    } else return false;
    return true;
  }

  close(): void {
    const points = this.subpaths.at(-1);
    if (!points || this.closed.at(-1)) return;
    const [x = 0, y = 0] = points;
    if (points.length === 2 || points.at(-2) !== x || points.at(-1) !== y) points.push(x, y);
    this.closed[this.closed.length - 1] = true;
  }

  /** Ends the path. Undefined if there is none. */
  take(evenOdd: boolean): Shape | undefined {
    const { subpaths, closed } = this;
    if (subpaths.length === 0) return undefined;
    this.dropLonePoint();
    [this.subpaths, this.closed] = [[], []];
    return { subpaths, closed, evenOdd };
  }

  private move(points: number[]): void {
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
