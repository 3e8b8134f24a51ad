import { type Box, bottomOf, boundsOf, grow, rightOf } from '../model/box.js';
import { groupBy } from '../model/groups.js';
import { mapSides, type Pair, SIDES, type Side } from '../model/sides.js';
import type { Word } from '../model/words.js';
import { onOneLine, readOut, splitLines } from '../text/lines.js';
import { type Hunk, matchWords, type WordMatch } from '../text/match.js';

export interface WordChange extends Pair<string> {
  box: Box;
  words: Pair<Word[]>;
}

export interface KeptWord extends Pair<Word> {
  /** A line breaks before or after it on one side only. */
  rebroken: boolean;
}

export interface TextComparison {
  changes: WordChange[];
  /** The words that both sides have. */
  kept: KeptWord[];
  /** The boxes of the words that are known to have stayed within the tolerance, and of all others. */
  steady: Box[];
  unsteady: Box[];
}

/** Compares the normalised words of two pages. */
export function compareWords(words: Pair<Word[]>, tolerance: number): TextComparison {
  const { hunks, ...match } = withMovedWords(matchWords(words));
  const kept = markRebroken(match.kept, words);
  const changes = joinNeighbours(hunks)
    .flatMap(splitLong)
    .map((hunk) => ({
      ...mapSides((side) => readOut(hunk[side])),
      box: boundsOf(SIDES.flatMap((side) => hunk[side].map((word) => word.box))),
      words: hunk,
    }));
  const comparison: TextComparison = {
    changes,
    kept,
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
  }
  return comparison;
}

/** Whether words took the place of others, as opposed to being only added or removed. */
export function isReplacement({ original, candidate }: WordChange): boolean {
  return original !== '' && candidate !== '';
}

/** Words that are gone from one place, and stand in another, have moved. */
function withMovedWords({ kept, hunks }: WordMatch): WordMatch {
  const textOf = (hunk: Hunk, side: Side): string => hunk[side].map(({ text }) => text).join(' ');
  const added = groupBy(
    hunks.filter((hunk) => hunk.original.length === 0),
    (hunk) => textOf(hunk, 'candidate'),
  );
  const moved = new Set<Hunk>();
  const found = hunks.flatMap((hunk) => {
    const arrival = hunk.candidate.length === 0 ? added.get(textOf(hunk, 'original'))?.pop() : undefined;
    if (!arrival) return [];
    moved.add(hunk).add(arrival);
    return hunk.original.map((original, index) => ({ original, candidate: arrival.candidate[index] as Word }));
  });
  return { kept: kept.concat(found), hunks: hunks.filter((hunk) => !moved.has(hunk)) };
}

function markRebroken(kept: Pair<Word>[], words: Pair<Word[]>): KeptWord[] {
  const places = mapSides((side) => new Map(words[side].map((word, index) => [word, index])));
  const partners = new Map(kept.map(({ original, candidate }) => [original, candidate]));
  return kept.map((pair) => {
    const rebroken = [-1, 1].some((step) => {
      const { original, candidate } = mapSides((side) => words[side][(places[side].get(pair[side]) as number) + step]);
      if (!original || !candidate || partners.get(original) !== candidate) return false;
      const [before, after] = [
        onOneLine(pair.original.box, original.box),
        onOneLine(pair.candidate.box, candidate.box),
      ];
      // Across a wider gap, they are cells of a table that moved apart.
      const [own, other] = before ? [pair.original.box, original.box] : [pair.candidate.box, candidate.box];
      return before !== after && Math.max(other.x - rightOf(own), own.x - rightOf(other)) < 1.5 * own.height;
    });
    return { ...pair, rebroken };
  });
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
