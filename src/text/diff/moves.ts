import { boundsOf, rightOf } from '../../model/box.js';
import { groupBy } from '../../model/groups.js';
import { mapSides, otherSide, type Pair, SIDES, type Side } from '../../model/sides.js';
import type { Word } from '../../model/words.js';
import { hashRun } from '../hashes.js';
import { isRow, onOneLine, splitLines } from '../lines.js';
import { OPENS, type Token, wordsIn } from '../tokens.js';
import { countKept, type Gap, keptIn, lengthOf, type Span, sizeOf, type Texts, tokensIn } from './gaps.js';
import type { Kept } from './stream-diff.js';

/** Words in a row by which a passage is found again. */
const PHRASE = 4;
/** A passage that was edited as well keeps at least so many words, and this share of them. */
const LEAST = { words: 8, share: 0.7 };
/** A phrase that more gaps have is part of a template. */
const COMMON = 4;

/** Text that is gone from one gap and stands in another. */
export interface Passage extends Gap {
  kept: Kept[];
  /** The index in the candidate at which it used to stand. */
  leftAt: number;
  /** False if only the order of painting changed, or other text flowed past it. */
  moved: boolean;
}

/** Finds the passages among the gaps, and what is left of those. */
export function findPassages(gaps: Gap[], texts: Texts): { passages: Passage[]; rest: Gap[] } {
  const pieces = new Map(gaps.map((gap) => [gap, [gap]]));
  const passages: Passage[] = [];
  for (const homes of likelyHomes(gaps, texts)) {
    const own = mapSides((side) => pieces.get(homes[side]) as Gap[]);
    const tried = own.original.flatMap((original) => own.candidate.map((candidate) => ({ original, candidate })));
    for (const within of tried) {
      const found = sharedPassage(
        mapSides((side) => within[side][side]),
        texts,
      );
      const moved = found !== undefined && hasMoved(found, homes, texts);
      // A word or two that went here and came there are two edits.
      if (!found || (moved && countKept(found.kept) < LEAST.words && !isWholeLines(found, texts))) continue;
      passages.push({ ...found, leftAt: within.original.candidate.from, moved });
      for (const side of SIDES)
        own[side].splice(own[side].indexOf(within[side]), 1, ...cutOut(within[side], side, found));
      break;
    }
  }
  return { passages: passages.sort((a, b) => a.candidate.from - b.candidate.from), rest: [...pieces.values()].flat() };
}

/** Pairs of gaps that share phrases, those that share most first. */
function likelyHomes(gaps: Gap[], { hashes }: Texts): Pair<Gap>[] {
  const phrases = mapSides((side) =>
    gaps.flatMap((gap, index) => {
      const [length, { from }] = [lengthOf(gap[side]), gap[side]];
      if (length === 0 || (length < PHRASE && length < sizeOf(gap))) return [];
      const count = Math.min(PHRASE, length);
      const all = Array.from({ length: length - count + 1 }, (_, step) => hashRun(hashes[side], from + step, count));
      return [...new Set(all)].map((phrase) => ({ phrase, index }));
    }),
  );
  const arrivals = groupBy(phrases.candidate, ({ phrase }) => phrase);
  const votes = phrases.original.flatMap(({ phrase, index }) => {
    const found = arrivals.get(phrase) ?? [];
    const near = found.length > COMMON ? found.filter((each) => Math.abs(each.index - index) <= 2) : found;
    return near.filter((each) => each.index !== index).map((each) => ({ original: index, candidate: each.index }));
  });
  const distance = ([vote]: Pair<number>[]): number => Math.abs((vote?.original ?? 0) - (vote?.candidate ?? 0));
  return [...groupBy(votes, ({ original, candidate }) => original * gaps.length + candidate).values()]
    .sort((a, b) => b.length - a.length || distance(a) - distance(b))
    .map(([vote]) => mapSides((side) => gaps[vote?.[side] as number] as Gap));
}

function sharedPassage(range: Gap, texts: Texts): (Gap & { kept: Kept[] }) | undefined {
  const all = keptIn(texts, range);
  if (all.length > 0 && 2 * countKept(all) === sizeOf(range)) return { ...range, kept: all };
  const [first, last] = [all.find(({ count }) => count >= PHRASE), all.findLast(({ count }) => count >= PHRASE)];
  if (!first || !last) return undefined;
  const starts = mapSides((side) => nearestBreak(texts.tokens[side], first[side], range[side].from));
  const ends = mapSides((side) => nearestBreak(texts.tokens[side], last[side] + last.count, range[side].to));
  const spans = mapSides((side) => ({ from: starts[side], to: ends[side] }));
  const kept = keptIn(texts, spans);
  // Rows of a table have much in common, and are the same row only under the same name.
  const lines = splitLines(wordsIn(tokensIn(texts, spans).original));
  if (lines.slice(0, PHRASE).some(isRow) && kept[0]?.original !== spans.original.from) return undefined;
  const least = Math.max(LEAST.words, ...SIDES.map((side) => LEAST.share * lengthOf(spans[side])));
  return countKept(kept) >= least ? { ...spans, kept } : undefined;
}

/** A passage whose first or last words were edited still reaches to the end of its paragraph. */
function nearestBreak(tokens: Token[], from: number, limit: number): number {
  for (let step = 0; step <= 2 * PHRASE; step++) {
    const at = from + Math.sign(limit - from) * step;
    if (at === limit || (tokens[at]?.opens ?? 0) >= OPENS.paragraph) return at;
  }
  return from;
}

function cutOut(gap: Gap, side: Side, passage: Gap): Gap[] {
  const other = gap[otherSide(side)];
  const piece = (own: Span, rest: Span): Gap => mapSides((each) => (each === side ? own : rest));
  const [before, after] = [
    { from: gap[side].from, to: passage[side].from },
    { from: passage[side].to, to: gap[side].to },
  ];
  const pieces =
    lengthOf(before) > 0
      ? [piece(before, other), piece(after, { from: other.to, to: other.to })]
      : [piece(after, other)];
  return pieces.filter((each) => sizeOf(each) > 0);
}

function isWholeLines(passage: Gap, { tokens }: Texts): boolean {
  const opensLine = (side: Side, at: number): boolean => ((tokens[side][at]?.opens ?? OPENS.line) & OPENS.line) !== 0;
  return (
    lengthOf(passage.original) > 1 &&
    SIDES.every((side) => opensLine(side, passage[side].from) && opensLine(side, passage[side].to))
  );
}

/** Whether a reader finds it on another side of the words that it passed. */
function hasMoved(passage: Gap, homes: Pair<Gap>, texts: Texts): boolean {
  const words = mapSides((side) => wordsIn(tokensIn(texts, passage)[side]));
  const lines = mapSides((side) => splitLines(words[side])[0] as Word[]);
  const [a, b] = [lines.original[0] as Word, lines.candidate[0] as Word];
  if (a.page === b.page && Math.hypot(a.box.x - b.box.x, a.box.y - b.box.y) < 1) return false;
  if (SIDES.every((side) => isFootnote(texts.tokens[side], passage[side]))) return false;
  const [early, late] = Object.values(homes).sort((p, q) => p.original.from - q.original.from) as [Gap, Gap];
  return [mapSides((side) => early[side].to), mapSides((side) => late[side].from - 1)].some((at) => {
    const passed = mapSides((side) => texts.tokens[side][at[side]]?.words[0] as Word);
    const { original, candidate } = mapSides((side) => bearing(lines[side], passed[side]));
    return original.follows !== candidate.follows || original.across * candidate.across < 0;
  });
}

function bearing(line: Word[], other: Word): { follows: boolean; across: number } {
  const [box, pages] = [boundsOf(line.map((word) => word.box)), (line[0]?.page ?? 0) - (other.page ?? 0)];
  if (pages !== 0) return { follows: pages > 0, across: 0 };
  const across = Number(box.x >= rightOf(other.box)) - Number(rightOf(box) <= other.box.x);
  return { follows: onOneLine(box, other.box) ? across > 0 : box.y > other.box.y, across };
}

/** Small type from here to the end of the page, below larger type. */
function isFootnote(tokens: Token[], { from, to }: Span): boolean {
  const wordAt = (at: number): Word | undefined => tokens[at]?.words[0];
  const { page, box } = wordAt(to - 1) as Word;
  const isLarger = (at: number): boolean => (wordAt(at) as Word).box.height > 1.08 * box.height;
  for (let at = to; wordAt(at) && wordAt(at)?.page === page; at++) if (isLarger(at)) return false;
  let above = from - 1;
  while (wordAt(above) && wordAt(above)?.page === page && !isLarger(above)) above--;
  // A heading is larger too, but shorter.
  const body = Array.from({ length: 4 * PHRASE }, (_, step) => above - step);
  return page !== undefined && body.every((at) => wordAt(at)?.page === page && isLarger(at));
}
