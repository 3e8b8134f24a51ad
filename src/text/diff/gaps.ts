import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import { readAlike, type Token } from '../tokens.js';
import { diffStreams, type Kept } from './stream-diff.js';

/** A few equal words are chance if the changes on both sides of them are this many times as long. */
const ISLAND = { words: 3, ratio: 4 };

/** Two texts, with a hash for each token. */
export interface Texts {
  tokens: Pair<Token[]>;
  hashes: Pair<Int32Array>;
}

/** Tokens from one index up to another. */
export interface Span {
  from: number;
  to: number;
}

/** Tokens that stand where others stood; either side may have none. */
export type Gap = Pair<Span>;

/** What two stretches of text keep, in order. */
export function keptIn(texts: Texts, range: Gap): Kept[] {
  const found = diffStreams(mapSides((side) => texts.hashes[side].subarray(range[side].from, range[side].to)));
  const runs = found.map((run) => ({ ...mapSides((side) => run[side] + range[side].from), count: run.count }));
  const edge = (end: keyof Span): Kept => ({ ...mapSides((side) => range[side][end]), count: 0 });
  const kept = withoutIslands([edge('from'), ...runs, edge('to')]);
  alignWithBreaks(kept, texts);
  return kept.flatMap((run) => spelledAlike(run, texts));
}

export function gapsBetween(kept: Kept[], range: Gap): Gap[] {
  let from = mapSides((side) => range[side].from);
  return [...kept, { ...mapSides((side) => range[side].to), count: 0 }].flatMap((run) => {
    const gap = mapSides((side) => ({ from: from[side], to: run[side] }));
    from = mapSides((side) => run[side] + run.count);
    return sizeOf(gap) === 0 ? [] : gap;
  });
}

export function tokensIn({ tokens }: Pick<Texts, 'tokens'>, gap: Gap): Pair<Token[]> {
  return mapSides((side) => tokens[side].slice(gap[side].from, gap[side].to));
}

export function lengthOf({ from, to }: Span): number {
  return to - from;
}

export function sizeOf(gap: Gap): number {
  return lengthOf(gap.original) + lengthOf(gap.candidate);
}

export function countKept(kept: Kept[]): number {
  return kept.reduce((sum, { count }) => sum + count, 0);
}

function withoutIslands(runs: Kept[]): Kept[] {
  const between = (a: Kept, b: Kept): number => b.original + b.candidate - a.original - a.candidate - 2 * a.count;
  const kept: Kept[] = [];
  for (const run of runs) {
    while (kept.length > 1) {
      const [before, last] = kept.slice(-2) as [Kept, Kept];
      const around = Math.min(between(before, last), between(last, run));
      if (last.count > ISLAND.words || around < ISLAND.ratio * last.count) break;
      kept.pop();
    }
    kept.push(run);
  }
  return kept;
}

/** Added text that begins or ends like its neighbours can be placed in several ways. The one between breaks is meant. */
function alignWithBreaks(kept: Kept[], texts: Texts): void {
  for (const [index, after] of kept.entries()) {
    const before = kept[index - 1];
    const [side, other] = SIDES.filter((each) => before && before[each] + before.count < after[each]);
    if (!before || !side || other) continue;
    const [hashes, tokens] = [texts.hashes[side], texts.tokens[side]];
    const [start, end] = [before[side] + before.count, after[side]];
    const opens = (at: number): number => tokens[at]?.opens ?? (tokens[0]?.opens as number);
    // Joining the next change makes one of two.
    const joins = (by: number): boolean =>
      (by < 0 && by === -before.count && index > 2) || (by > 0 && by === after.count && index < kept.length - 2);
    const worth = (by: number): number => opens(start + by) + opens(end + by) + (joins(by) ? 3 : 0);
    let best = 0;
    for (let by = -1; -by <= before.count && hashes[start + by] === hashes[end + by]; by--)
      if (worth(by) > worth(best)) best = by;
    for (let by = 1; by <= after.count && hashes[start + by - 1] === hashes[end + by - 1]; by++)
      if (worth(by) > worth(best)) best = by;
    before.count += best;
    after.count -= best;
    for (const each of SIDES) after[each] += best;
  }
}

/** Equal hashes leave out hyphens, and prove nothing. */
function spelledAlike(run: Kept, { tokens }: Texts): Kept[] {
  const runs: Kept[] = [{ ...run, count: 0 }];
  for (let step = 0; step < run.count; step++) {
    const [a, b] = [tokens.original[run.original + step] as Token, tokens.candidate[run.candidate + step] as Token];
    if (a.text === b.text || readAlike([a], [b])) (runs.at(-1) as Kept).count++;
    else runs.push({ ...mapSides((side) => run[side] + step + 1), count: 0 });
  }
  return runs.filter(({ count }) => count > 0);
}
