import { type Box, boundsOf, rightOf } from '../model/box.js';
import type { WordSetting } from '../model/report.js';
import { mapSides, type Pair, SIDES } from '../model/sides.js';
import type { Word } from '../model/words.js';
import { AROUND, contextOf, gapBetween, isFar } from '../text/context.js';
import { onOneLine, readOut } from '../text/lines.js';
import { type Hunk, matchWords, type WordMatch } from '../text/match.js';

export interface WordChange extends Pair<string>, WordSetting {
  box: Box;
  words: Pair<Word[]>;
  /** No edit of this page: the words are only hyphenated differently, or the other side has them on another page. */
  carried?: boolean;
}

export interface KeptWord extends Pair<Word> {
  /** A line breaks before or after it on one side only. */
  rebroken: boolean;
}

export interface TextComparison {
  changes: WordChange[];
  /** The words that both sides have. */
  kept: KeptWord[];
  /** The passages that stand elsewhere in the text. */
  moves: string[];
}

/** Compares the normalised words of two pages. */
export function compareWords(words: Pair<Word[]>): TextComparison {
  return toComparison(matchWords(words), words);
}

/** `known` are changes that have been worded already. */
export function toComparison(match: WordMatch, words: Pair<Word[]>, known: WordChange[] = []): TextComparison {
  const kept = markRebroken(match.kept, words);
  const changes = [...known, ...describeHunks(match.hunks, words, kept), ...match.rebroken.map(carry)];
  return { changes, kept, moves: match.moves.map(readOut) };
}

/** Whether words took the place of others, as opposed to being only added or removed. */
export function isReplacement({ original, candidate }: WordChange): boolean {
  return original !== '' && candidate !== '';
}

export function carry(hunk: Hunk): WordChange {
  return { ...toChange(hunk), carried: true };
}

export function toChange(words: Hunk): WordChange {
  const box = boundsOf(SIDES.flatMap((side) => words[side].map((word) => word.box)));
  return { ...mapSides((side) => readOut(words[side])), box, words };
}

function describeHunks(hunks: Hunk[], words: Pair<Word[]>, kept: Pair<Word>[]): WordChange[] {
  if (hunks.length === 0) return [];
  const places = mapSides((side) => new Map(words[side].map((word, index) => [word, index])));
  const lone = SIDES.flatMap((side) => {
    const own = hunks.flatMap((hunk) => (SIDES.some((each) => hunk[each].length === 0) ? hunk[side] : []));
    return passagesOf(own, places[side]).map((passage) => mapSides((each) => (each === side ? passage : [])));
  });
  const partners = new Map(
    kept.flatMap(({ original, candidate }) => [
      [original, candidate],
      [candidate, original],
    ]),
  );
  const replacing = hunks.filter((hunk) => SIDES.every((side) => hunk[side].length > 0));
  const changes = [...replacing, ...lone].map((hunk) => {
    const side = hunk.candidate.length > 0 ? 'candidate' : 'original';
    const indices = hunk[side].map((word) => places[side].get(word) as number).sort((a, b) => a - b);
    const [from, to] = [indices[0] as number, (indices.at(-1) as number) + 1];
    const [before, after] = [words[side].slice(Math.max(from - AROUND, 0), from), words[side].slice(to, to + AROUND)];
    const [last, next] = [before.at(-1), after[0]].map((word) => word && partners.get(word));
    const gap = SIDES.some((each) => hunk[each].length === 0) ? gapBetween(last, next) : undefined;
    return { ...toChange(hunk), context: contextOf(before, hunk[side], after), gap };
  });
  return changes.sort((a, b) => Math.round(a.box.y - b.box.y) || a.box.x - b.box.x);
}

/** Joins the words that follow each other on the page. */
function passagesOf(words: Word[], places: Map<Word, number>): Word[][] {
  const placeOf = (word: Word): number => places.get(word) as number;
  const passages: Word[][] = [];
  for (const word of words.toSorted((a, b) => placeOf(a) - placeOf(b))) {
    const last = passages.at(-1)?.at(-1);
    if (last && placeOf(last) + 1 === placeOf(word) && !isFar(last, word)) passages.at(-1)?.push(word);
    else passages.push([word]);
  }
  return passages;
}

function markRebroken(kept: Pair<Word>[], words: Pair<Word[]>): KeptWord[] {
  const drop = ({ original, candidate }: Pair<Word>): number => candidate.box.y - original.box.y;
  const marked = kept.map(({ original, candidate }) => ({ original, candidate, rebroken: false }));
  if (kept.every((pair) => Math.abs(drop(pair) - drop(kept[0] as Pair<Word>)) < 1)) return marked;
  const nextCandidates = new Map(words.candidate.map((word, index) => [word, words.candidate[index + 1]]));
  const byOriginal = new Map(marked.map((pair) => [pair.original, pair]));
  const inOrder = words.original.map((word) => byOriginal.get(word));
  inOrder.forEach((pair, index) => {
    const next = inOrder[index + 1];
    if (pair && next && nextCandidates.get(pair.candidate) === next.candidate && isBrokenOtherwise(pair, next))
      pair.rebroken = next.rebroken = true;
  });
  return marked;
}

/** Whether a line breaks between two words on one side only. */
function isBrokenOtherwise(first: Pair<Word>, second: Pair<Word>): boolean {
  const wasJoined = onOneLine(first.original.box, second.original.box);
  if (wasJoined === onOneLine(first.candidate.box, second.candidate.box)) return false;
  const side = wasJoined ? 'original' : 'candidate';
  const [before, after] = [first[side].box, second[side].box];
  // Across a wider gap, they are cells of a table that moved apart.
  return Math.max(after.x - rightOf(before), before.x - rightOf(after)) < 1.5 * Math.max(before.height, after.height);
}
