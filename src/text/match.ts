import { diffArrays } from 'diff';
import { centreOf, grow } from '../model/box.js';
import { cluster } from '../model/clusters.js';
import { groupBy } from '../model/groups.js';
import { mapSides, type Pair, SIDES } from '../model/sides.js';
import type { Word } from '../model/words.js';
import { readOut } from './lines.js';

/** Past this many edits, two pages have too little in common for their order to help. */
const MOST_EDITS = 600;

/** Words that stand where others stood; either side may have none. */
export type Hunk = Pair<Word[]>;

export interface WordMatch {
  /** The same word on both sides, in place or not. */
  kept: Pair<Word>[];
  hunks: Hunk[];
}

/**
 * Pairs the words of two pages. Place is the better guide for tables and is blind to the order of extraction; order is
 * the better guide where text has reflowed. Whichever leaves less changed is taken.
 */
export function matchWords(words: Pair<Word[]>): WordMatch {
  const byPlace = matchByPlace(words);
  if (sizeOf(byPlace) <= 2) return byPlace;
  const byOrder = matchByOrder(words);
  // By order, two swapped values are one word removed and added; by place they are what a reader sees.
  const swapsOnly = byPlace.hunks.every((hunk) => hunk.original.length === 1 && hunk.candidate.length === 1);
  return byOrder && sizeOf(byOrder) * (swapsOnly ? 2 : 1) < sizeOf(byPlace) ? byOrder : byPlace;
}

function matchByPlace(words: Pair<Word[]>): WordMatch {
  const { kept, rest } = pairInPlace(words);
  const placed = SIDES.flatMap((side) =>
    // Only the middle of a word's height counts, so that tight lines do not join.
    rest[side].map((word, order) => ({ side, word, order, box: grow(word.box, 0, -0.35 * word.box.height) })),
  );
  const hunks = cluster(placed, 0).map(({ members }) =>
    mapSides((side) =>
      members
        .filter((member) => member.side === side)
        .sort((a, b) => a.order - b.order)
        .map((member) => member.word),
    ),
  );
  return { kept, hunks: hunks.filter(differs) };
}

function matchByOrder(words: Pair<Word[]>): WordMatch | null {
  const texts = mapSides((side) => words[side].map((word) => word.text));
  const edits = diffArrays(texts.original, texts.candidate, { maxEditLength: MOST_EDITS });
  if (!edits) return null;
  const next = mapSides(() => 0);
  const kept: Pair<Word>[] = [];
  const hunks: Hunk[] = [mapSides(() => [])];
  for (const { added, removed, count } of edits) {
    const taken = mapSides((side) =>
      (side === 'original' ? added : removed) ? [] : words[side].slice(next[side], next[side] + count),
    );
    for (const side of SIDES) next[side] += taken[side].length;
    const last = hunks.pop() as Hunk;
    if (added || removed) hunks.push(mapSides((side) => last[side].concat(taken[side])));
    else {
      for (const [index, original] of taken.original.entries())
        kept.push({ original, candidate: taken.candidate[index] as Word });
      hunks.push(
        last,
        mapSides(() => []),
      );
    }
  }
  const changed = hunks.filter(differs);
  const reordered = pairInPlace(mapSides((side) => changed.flatMap((hunk) => hunk[side])));
  const left = new Set(SIDES.flatMap((side) => reordered.rest[side]));
  return {
    kept: kept.concat(reordered.kept),
    hunks: changed.map((hunk) => mapSides((side) => hunk[side].filter((word) => left.has(word)))).filter(differs),
  };
}

/** Pairs equal words that lie on top of each other. */
function pairInPlace(words: Pair<Word[]>): { kept: Pair<Word>[]; rest: Pair<Word[]> } {
  // Filed by text and by band of the page, so that a page full of one word stays linear.
  const keyOf = (word: Word, step: number): string => `${Math.floor(centreOf(word.box).y / 16) + step} ${word.text}`;
  const waiting = groupBy(words.candidate, (word) => keyOf(word, 0));
  const kept: Pair<Word>[] = [];
  const original = words.original.filter((word) => {
    for (const step of [0, -1, 1]) {
      const others = waiting.get(keyOf(word, step)) ?? [];
      const index = others.findIndex((other) => coincide(word, other));
      if (index >= 0) return !kept.push({ original: word, candidate: others.splice(index, 1)[0] as Word });
    }
    return true;
  });
  const taken = new Set(kept.map((pair) => pair.candidate));
  return { kept, rest: { original, candidate: words.candidate.filter((word) => !taken.has(word)) } };
}

/** Rewriters change a font's ascent and descent, so boxes only roughly agree. */
function coincide({ box: a }: Word, { box: b }: Word): boolean {
  const [p, q] = [centreOf(a), centreOf(b)];
  return (
    Math.abs(p.x - q.x) <= Math.max(a.width, b.width) / 2 && Math.abs(p.y - q.y) <= Math.max(a.height, b.height) / 2
  );
}

/** Spacing alone is no change. */
function differs(hunk: Hunk): boolean {
  const letters = mapSides((side) => readOut(hunk[side]).replaceAll(' ', '').normalize('NFC'));
  return letters.original !== letters.candidate;
}

function sizeOf({ hunks }: WordMatch): number {
  return hunks.reduce((sum, hunk) => sum + hunk.original.length + hunk.candidate.length, 0);
}
