import { type Box, union } from '../../model/box.js';
import type { Pair, Side } from '../../model/sides.js';
import { NO_SHIFT } from '../../raster/shift.js';
import type { KeptWord, WordChange } from '../words.js';
import type { Relation } from './change.js';
import type { Mark } from './marks.js';

/** Marks in which two lists differ by more than drift. One side has none if they were added or removed. */
export interface Difference extends Relation {
  marks: Pair<Mark[]>;
  /** Where pixels can differ for it. */
  boxes: Box[];
  /** The words that they make up, if those are the same on both sides. They follow each other on a line. */
  words?: KeptWord[];
  /** The change of words that they are part of. */
  edit?: WordChange;
  /** Other marks there, which found no equal either, could be the same picture written in another way. */
  redrawn: boolean;
  /** The only such marks are images that both sides have there. */
  overImage: boolean;
}

export type Found = Omit<Difference, 'boxes' | 'redrawn' | 'overImage'>;

export const UNMOVED: Relation = { by: NO_SHIFT, moved: false, changes: [] };

export function toFound(marks: Pair<Mark[]>, relation: Relation, words?: KeptWord[], edit?: WordChange): Found {
  const { by, moved, changes, where } = relation;
  return { by, moved, changes, where, marks, words, edit };
}

/** How many things some differences are, when each word counts. */
export function countOf(differences: Pick<Difference, 'words'>[]): number {
  return differences.reduce((sum, { words }) => sum + (words?.length ?? 1), 0);
}

export function boxOfWords(words: KeptWord[], side: Side): Box {
  return union((words[0] as KeptWord)[side].box, (words.at(-1) as KeptWord)[side].box);
}

/** Whether one side has no marks in it. */
export function isLone({ marks }: Pick<Difference, 'marks'>): boolean {
  return marks.original.length === 0 || marks.candidate.length === 0;
}
