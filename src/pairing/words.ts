import { type Box, bottomOf, boundsOf, centreOf, grow, type Point, rightOf, translate } from '../model/box.js';
import { mapSides, type Pair, SIDES } from '../model/sides.js';
import type { Word } from '../model/words.js';
import { onOneLine, readOut, splitLines } from '../text/lines.js';
import { type Hunk, matchWords } from '../text/match.js';

export interface WordChange extends Pair<string> {
  box: Box;
}

export interface WordMove {
  /** In the original. */
  box: Box;
  by: Point;
}

export interface TextComparison {
  changes: WordChange[];
  /** How many words both sides have. */
  kept: number;
  /** Words that are plainly somewhere else. */
  moves: WordMove[];
  /** Words whose boxes lie further off than the tolerance, however little. The pixels may yet forgive that. */
  displaced: WordMove[];
  /** The boxes of the words that are known to have stayed within the tolerance, and of all others. */
  steady: Box[];
  unsteady: Box[];
}

export const SAME_TEXT: TextComparison = { changes: [], kept: 0, moves: [], displaced: [], steady: [], unsteady: [] };

/** What a change of font metrics cannot explain, as a share of a word's height. */
const METRICS = 0.35;

/** Compares the normalised words of two pages. */
export function compareWords(words: Pair<Word[]>, tolerance: number): TextComparison {
  const { kept, hunks } = matchWords(words);
  const changes = joinNeighbours(hunks)
    .flatMap(splitLong)
    .map((hunk) => ({
      ...mapSides((side) => readOut(hunk[side])),
      box: boundsOf(SIDES.flatMap((side) => hunk[side].map((word) => word.box))),
    }));
  const comparison: TextComparison = {
    changes,
    kept: kept.length,
    moves: [],
    displaced: [],
    steady: [],
    unsteady: changes.map((change) => change.box),
  };
  for (const {
    original: { box: from },
    candidate: { box: to },
  } of kept) {
    const edges = [to.x - from.x, rightOf(to) - rightOf(from), to.y - from.y, bottomOf(to) - bottomOf(from)];
    // Accents and descenders reach a little beyond a word's box.
    if (edges.every((step) => Math.abs(step) <= tolerance)) comparison.steady.push(grow(from, 1, from.height / 4));
    else comparison.unsteady.push(from, to);
    const by = { x: centreOf(to).x - centreOf(from).x, y: centreOf(to).y - centreOf(from).y };
    const metricsError = Math.abs(to.height - from.height) < 0.01 ? 0 : METRICS * Math.max(from.height, to.height);
    const least = Math.max(Math.abs(by.x) - Math.abs(to.width - from.width), Math.abs(by.y) - metricsError);
    if (least > tolerance) comparison.displaced.push({ box: from, by });
    if (least > 2 * tolerance + 0.2) comparison.moves.push({ box: from, by });
  }
  return comparison;
}

/** Whether words took the place of others, as opposed to being only added or removed. */
export function isReplacement({ original, candidate }: WordChange): boolean {
  return original !== '' && candidate !== '';
}

/** Where a word left and where it arrived. */
export function placesOf({ box, by }: WordMove): Box[] {
  return [box, translate(box, by)];
}

/** Along the axis on which the word went further. */
export function distanceOf({ by }: WordMove): number {
  return Math.max(Math.abs(by.x), Math.abs(by.y));
}

/** Changed words with only a space between them read better as one change. */
function joinNeighbours(hunks: Hunk[]): Hunk[] {
  const joined: Hunk[] = [];
  for (const hunk of hunks) {
    const last = joined.at(-1);
    const follows = (side: keyof Hunk): boolean => {
      const [before, after] = [last?.[side].at(-1)?.box, hunk[side][0]?.box];
      if (!before || !after) return !before && !after;
      return onOneLine(before, after) && after.x > before.x && after.x - rightOf(before) < before.height * 0.7;
    };
    if (last && SIDES.every(follows)) joined[joined.length - 1] = mapSides((side) => last[side].concat(hunk[side]));
    else joined.push(hunk);
  }
  return joined;
}

/** Words that one side lacks are listed by line, so that each has a box that means something. */
function splitLong(hunk: Hunk): Hunk[] {
  if (SIDES.every((side) => hunk[side].length > 0)) return [hunk];
  return SIDES.flatMap((side) => splitLines(hunk[side]).map((line) => mapSides((each) => (each === side ? line : []))));
}
