import type { Box } from '../../model/box.js';
import type { Pair } from '../../model/sides.js';
import { NO_SHIFT } from '../../raster/shift.js';
import type { KeptWord, WordChange } from '../words.js';
import type { Relation } from './change.js';
import type { Mark } from './marks.js';

/** Marks in which two lists differ by more than drift. One side has none if they were added or removed. */
export interface Difference extends Relation {
  marks: Pair<Mark[]>;
  /** Where pixels can differ for it. */
  boxes: Box[];
  /** The word that they make up, if it is the same on both sides. */
  word?: KeptWord;
  /** The change of words that they are part of. */
  edit?: WordChange;
  /** Other marks there, which found no equal either, could be the same picture written in another way. */
  redrawn: boolean;
  /** The only such marks are images that both sides have there. */
  overImage: boolean;
}

export type Found = Omit<Difference, 'boxes' | 'redrawn' | 'overImage'>;

export const UNMOVED = { by: NO_SHIFT, moved: false };

/** Whether one side has no marks in it. */
export function isLone({ marks }: Pick<Difference, 'marks'>): boolean {
  return marks.original.length === 0 || marks.candidate.length === 0;
}
