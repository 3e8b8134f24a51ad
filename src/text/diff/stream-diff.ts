import { diffArrays } from 'diff';
import { longestInOrder } from '../../model/order.js';
import { mapSides, type Pair } from '../../model/sides.js';
import { countShared, hashRun } from '../hashes.js';

/** This many words in a row, found once on each side, are the same passage. */
const ANCHOR_WORDS = 5;
/** A long table with a changed column has no such passage, but its rows have names. */
const SHORT_ANCHORS = [2, 1];
/** A longer text is first anchored on a sample of its passages, which keeps the index small. */
const INDEXED_WORDS = 20_000;
const DEEPEST = 4;
/** Between anchors, texts that need more edits than this have nothing in common. */
const MOST_EDITS = 400;

/** Words that both sides have, from these indices on. */
export interface Kept extends Pair<number> {
  count: number;
}

interface Range {
  start: Pair<number>;
  end: Pair<number>;
}

/** Compares two long lists of word hashes in near linear time, and returns what they keep, in order. */
export function diffStreams(words: Pair<Int32Array>): Kept[] {
  const kept: Kept[] = [];
  const keep = ({ original, candidate }: Pair<number>, count: number): void => {
    const last = kept.at(-1);
    if (last && last.original + last.count === original && last.candidate + last.count === candidate)
      last.count += count;
    else if (count > 0) kept.push({ original, candidate, count });
  };
  const compare = (range: Range, depth: number): void => {
    const { head, tail } = commonEnds(words, range);
    const inner = { start: step(range.start, head), end: step(range.end, -tail) };
    keep(range.start, head);
    let anchors = depth < DEEPEST ? findAnchors(words, inner, ANCHOR_WORDS) : [];
    const edited = anchors.length === 0 ? shortestEdit(words, inner) : [];
    for (const length of SHORT_ANCHORS)
      if (!edited && anchors.length === 0 && depth < DEEPEST) anchors = findAnchors(words, inner, length);
    let { start } = inner;
    for (const anchor of anchors) {
      compare({ start, end: anchor }, depth + 1);
      keep(anchor, 1);
      start = step(anchor, 1);
    }
    if (anchors.length > 0) compare({ start, end: inner.end }, depth + 1);
    else for (const run of edited ?? []) keep(run, run.count);
    keep(inner.end, tail);
  };
  compare({ start: mapSides(() => 0), end: mapSides((side) => words[side].length) }, 0);
  return kept;
}

function commonEnds({ original, candidate }: Pair<Int32Array>, range: Range): { head: number; tail: number } {
  const { start, end } = range;
  const most = shorterSide(range);
  let [head, tail] = [0, 0];
  while (head < most && original[start.original + head] === candidate[start.candidate + head]) head++;
  while (head + tail < most && original[end.original - 1 - tail] === candidate[end.candidate - 1 - tail]) tail++;
  return { head, tail };
}

function findAnchors(words: Pair<Int32Array>, range: Range, length: number): Pair<number>[] {
  if (shorterSide(range) < length) return [];
  const every = Math.ceil(shorterSide(range) / INDEXED_WORDS);
  const places = mapSides((side) => {
    const found = new Map<number, number | null>();
    for (let index = range.start[side]; index + length <= range.end[side]; index++) {
      const hash = hashRun(words[side], index, length);
      if (hash % every === 0) found.set(hash, found.has(hash) ? null : index);
    }
    return found;
  });
  const anchors = [...places.original].flatMap(([hash, original]) => {
    const candidate = places.candidate.get(hash) ?? null;
    const same = original !== null && candidate !== null && words.original[original] === words.candidate[candidate];
    return same ? { original, candidate } : [];
  });
  return longestInOrder(anchors, ({ candidate }) => candidate);
}

function shortestEdit(words: Pair<Int32Array>, range: Range): Kept[] | undefined {
  if (shorterSide(range) === 0) return [];
  const lists = mapSides((side) => [...words[side].subarray(range.start[side], range.end[side])]);
  const next = { ...range.start };
  const shared = countShared(Int32Array.from(lists.original).sort(), Int32Array.from(lists.candidate).sort());
  if (lists.original.length + lists.candidate.length - 2 * shared > MOST_EDITS) return undefined;
  const edits = diffArrays(lists.original, lists.candidate, { maxEditLength: MOST_EDITS });
  return edits?.flatMap(({ added, removed, count }) => {
    const run = { ...next, count };
    if (!added) next.original += count;
    if (!removed) next.candidate += count;
    return added || removed ? [] : run;
  });
}

function shorterSide({ start, end }: Range): number {
  return Math.min(end.original - start.original, end.candidate - start.candidate);
}

function step({ original, candidate }: Pair<number>, by: number): Pair<number> {
  return { original: original + by, candidate: candidate + by };
}
