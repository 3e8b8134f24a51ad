import { boundsOf, centreOf, grow, rightOf } from '../model/box.js';
import { cluster } from '../model/clusters.js';
import { groupBy } from '../model/groups.js';
import { mapSides, type Pair, SIDES } from '../model/sides.js';
import type { Word } from '../model/words.js';
import { diffTexts } from './diff/diff.js';
import { tokensIn } from './diff/gaps.js';
import { onOneLine, splitLines } from './lines.js';
import { readAlike, type Token, toTokens, wordsIn } from './tokens.js';

/** A cell of a table has about this many words at most. */
const CELL_WORDS = 4;
const MANY_PUSHED = 50;

/** Words that stand where others stood; either side may have none. */
export type Hunk = Pair<Word[]>;

/** Every word of both sides is in one of the first three lists. */
export interface WordMatch {
  /** The same word on both sides, in place or not. */
  kept: Pair<Word>[];
  hunks: Hunk[];
  /** The same letters, which lines break into other words. */
  rebroken: Hunk[];
  /** The candidate's words of each passage that stands elsewhere in the text. */
  moves: Word[][];
}

/**
 * Pairs the words of two pages. Place is the better guide for tables and is blind to the order of extraction; order is
 * the better guide where text has reflowed. Whichever leaves less changed is taken.
 */
export function matchWords(words: Pair<Word[]>): WordMatch {
  const inStep = pairInStep(words);
  if (inStep) return matchInStep(inStep);
  const byPlace = matchByPlace(words);
  const areSingle = areWordForWord(byPlace.hunks);
  const cutsWord = byPlace.hunks.some(endsInHyphen);
  if (byPlace.hunks.length <= 1 && areSingle && !cutsWord) return byPlace;
  const byOrder = matchByOrder(words);
  if (cutsWord && sizeOf(byOrder) <= sizeOf(byPlace) + 2) return byOrder;
  // By order, two swapped values are one word removed and added, or none; by place they are what a reader sees.
  if (areSingle && byOrder.rebroken.length + sizeOf(byOrder) === 0) return byPlace;
  const replaced = byPlace.hunks.filter((hunk) => SIDES.every((side) => hunk[side].length > 0));
  const areCells =
    replaced.length > 2 && replaced.every((hunk) => SIDES.every((side) => hunk[side].length <= CELL_WORDS));
  const discount = sizeOf({ hunks: replaced }) * (areSingle ? 1 / 2 : Number(areCells) / 4);
  const lead =
    sizeOf(byPlace) - discount - sizeOf(byOrder) || (discount > 0 ? 0 : byPlace.hunks.length - byOrder.hunks.length);
  return lead > 0 ? byOrder : byPlace;
}

/** Files words that read alike on both sides. */
export function keepAlike(hunk: Hunk, match: WordMatch): void {
  const { original, candidate } = hunk;
  if (original.length === candidate.length && original.every(({ text }, index) => text === candidate[index]?.text))
    for (const index of original.keys()) match.kept.push(mapSides((side) => hunk[side][index] as Word));
  else if (SIDES.every((side) => splitLines(hunk[side]).length === 1))
    match.kept.push(mapSides((side) => joinWords(hunk[side])));
  else match.rebroken.push(hunk);
}

/** The same words in the same order. */
function pairInStep({ original, candidate }: Pair<Word[]>): Pair<Word>[] | undefined {
  if (original.length !== candidate.length || original.some(({ text }, index) => text !== candidate[index]?.text))
    return undefined;
  return original.map((word, index) => ({ original: word, candidate: candidate[index] as Word }));
}

/** Of words that are painted in the same order, a few may have swapped places. Any others were pushed. */
function matchInStep(pairs: Pair<Word>[]): WordMatch {
  const pushed = { kept: pairs, hunks: [], rebroken: [], moves: [] };
  const displaced = pairs.filter((pair) => !coincide(pair.original, pair.candidate));
  if (displaced.length === 0 || displaced.length >= MANY_PUSHED) return pushed;
  const byPlace = matchByPlace(mapSides((side) => displaced.map((pair) => pair[side])));
  if (!areWordForWord(byPlace.hunks) || byPlace.hunks.some(endsInHyphen)) return pushed;
  return { ...byPlace, kept: pairs.filter((pair) => !displaced.includes(pair)).concat(byPlace.kept) };
}

function areWordForWord(hunks: Hunk[]): boolean {
  return hunks.every(({ original, candidate }) => original.length === 1 && candidate.length === 1);
}

/** Place knows only the parts of a hyphenated word. */
function endsInHyphen(hunk: Hunk): boolean {
  return SIDES.some((side) => /\p{L}-$/u.test(hunk[side].at(-1)?.text ?? ''));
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
  const match: WordMatch = { kept, hunks: [], rebroken: [], moves: [] };
  const sorted = groupBy(hunks, ({ original, candidate }) => readAlike(toTokens(original), toTokens(candidate)));
  for (const hunk of sorted.get(true) ?? []) keepAlike(hunk, match);
  for (const hunk of joinNeighbours(sorted.get(false) ?? [])) {
    // Words that both sides have were only pushed along.
    const texts = new Set(hunk.original.map(({ text }) => text));
    if (hunk.candidate.some(({ text }) => texts.has(text))) matchByOrder(hunk, match);
    else match.hunks.push(hunk);
  }
  return match;
}

function matchByOrder(
  words: Pair<Word[]>,
  match: WordMatch = { kept: [], hunks: [], rebroken: [], moves: [] },
): WordMatch {
  const diff = diffTexts(mapSides((side) => toTokens(words[side])));
  const wordsOf = (tokens: Pair<Token[]>): Hunk => mapSides((side) => wordsIn(tokens[side]));
  for (const run of diff.kept)
    for (let step = 0; step < run.count; step++)
      keepAlike(
        mapSides((side) => (diff.tokens[side][run[side] + step] as Token).words),
        match,
      );
  for (const gap of diff.respaced) keepAlike(wordsOf(tokensIn(diff, gap)), match);
  for (const move of diff.moves) match.moves.push(wordsOf(tokensIn(diff, move)).candidate);
  // Words that are painted at another time lie where they lay.
  const changed = diff.edits.map((edit) => wordsOf(tokensIn(diff, edit)));
  const homes = new Map(changed.flatMap((hunk) => SIDES.flatMap((side) => hunk[side].map((word) => [word, hunk]))));
  const { kept } = pairInPlace(mapSides((side) => changed.flatMap((hunk) => hunk[side])));
  const reordered = kept.filter(({ original, candidate }) => homes.get(original) !== homes.get(candidate));
  for (const pair of reordered) {
    match.kept.push(pair);
    for (const side of SIDES) homes.delete(pair[side]);
  }
  for (const hunk of changed) {
    const left = mapSides((side) => hunk[side].filter((word) => homes.has(word)));
    if (readAlike(toTokens(left.original), toTokens(left.candidate))) keepAlike(left, match);
    else match.hunks.push(left);
  }
  return match;
}

function joinWords(words: Word[]): Word {
  return {
    ...(words[0] as Word),
    text: words.map(({ text }) => text).join(''),
    box: boundsOf(words.map(({ box }) => box)),
    spans: words.flatMap(({ spans }) => spans ?? []),
  };
}

/** Changed words with only a space between them read better as one change. */
function joinNeighbours(hunks: Hunk[]): Hunk[] {
  const joined: Hunk[] = [];
  for (const hunk of hunks) {
    const last = joined.at(-1);
    const follows = (side: keyof Hunk): boolean => {
      const before = last?.[side].at(-1)?.box;
      const after = hunk[side][0]?.box;
      if (!before || !after) return !before && !after;
      return onOneLine(before, after) && after.x > before.x && after.x - rightOf(before) < before.height * 0.7;
    };
    if (last && SIDES.every(follows)) joined[joined.length - 1] = mapSides((side) => last[side].concat(hunk[side]));
    else joined.push(hunk);
  }
  return joined;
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
  const p = centreOf(a);
  const q = centreOf(b);
  return (
    Math.abs(p.x - q.x) <= Math.max(a.width, b.width) / 2 && Math.abs(p.y - q.y) <= Math.max(a.height, b.height) / 2
  );
}

function sizeOf({ hunks }: Pick<WordMatch, 'hunks'>): number {
  return hunks.reduce((sum, hunk) => sum + hunk.original.length + hunk.candidate.length, 0);
}
