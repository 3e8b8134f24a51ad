import type { DisplayItem } from '../../document/display-list.js';
import { type Box, type Point, roundPoints } from '../../model/box.js';
import { type Drift, exceeds } from '../../model/drift.js';
import type { RegionKind } from '../../model/report.js';
import type { Pair } from '../../model/sides.js';

/** One property in which two marks differ. */
export interface Change {
  kind: RegionKind;
  /** Such as `line width`. */
  property: string;
  values?: Pair<string>;
  unit?: string;
  /**
   * `sure`: large enough to see, wherever the mark shows at all. `likely`: real, though it may be too small to see.
   * `unsure`: perhaps only another way to write the same.
   */
  weight: 'sure' | 'likely' | 'unsure';
}

/** How a mark of the candidate stands to one of the original. With no changes and no move, it has at most drifted. */
export interface Relation {
  changes: Change[];
  /** Of its place, whether or not that is beyond the tolerance. */
  by: Point;
  moved: boolean;
  /** Where an outline differs, if that is less than all of it. */
  where?: Box[];
}

export interface Leeway {
  drift: Drift;
  /** How far the whole of the candidate's page is taken to lie from the original's. */
  offset: Point;
  /** Whether two lists within items, such as the tiles of patterns, are alike. */
  areAlike(items: Pair<DisplayItem[]>, offset: Point): boolean;
}

/** Points by which rounding can change a shape or a width. A quarter of a point is a change. */
export const ROUNDING = 0.12;
export const LEAST_WIDTH_CHANGE = 0.2;

/** Whether a colour may only be given in another space. */
export function isRespelt({ property, weight }: Change): boolean {
  return property === 'colour' && weight === 'unsure';
}

export function lengths(original: number, candidate: number): Pair<string> {
  return { original: String(roundPoints(original)), candidate: String(roundPoints(candidate)) };
}

export function isBeyond(by: Point, { drift, offset }: Pick<Leeway, 'drift' | 'offset'>): boolean {
  // Numbers in files are decimal, and a move of just the tolerance must not fail for that.
  const x = Math.round((by.x - offset.x) * 1e4) / 1e4;
  const y = Math.round((by.y - offset.y) * 1e4) / 1e4;
  return exceeds({ x, y }, drift);
}
