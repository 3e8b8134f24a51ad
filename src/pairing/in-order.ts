import type { Pair } from '../model/sides.js';

/** How far the pages may stray from the nearest of the ways to line up their ends. */
const BAND = 12;
/** Past this many comparisons, the band only follows the straight way from corner to corner. */
const MOST_CELLS = 200_000;

const PAIR = 1;
const SKIP_ORIGINAL = 2;
const SKIP_CANDIDATE = 3;

/** Pairs two lists without changing their order, so that the pairs are worth most. One worth 0 or less is never made. */
export function pairInOrder<T>(lists: Pair<T[]>, worth: (original: T, candidate: T) => number): Pair<T>[] {
  const { original, candidate } = lists;
  const [rows, columns] = [original.length, candidate.length];
  if (rows === 0 || columns === 0) return [];
  const reach = Math.max(BAND, Math.min(Math.abs(rows - columns) + BAND, MOST_CELLS / rows)) + columns / rows;
  const firstOf = (row: number): number => Math.max(0, Math.floor((row * columns) / rows - reach));
  const lastOf = (row: number): number => Math.min(columns, Math.ceil((row * columns) / rows + reach));

  // From the end backwards, so that of equal pages the earliest are paired.
  const choices: Uint8Array[] = [];
  let below = new Float64Array(lastOf(rows) - firstOf(rows) + 1);
  for (let row = rows - 1; row >= 0; row--) {
    const [first, firstBelow] = [firstOf(row), firstOf(row + 1)];
    const totals = new Float64Array(lastOf(row) - first + 1);
    const chosen = new Uint8Array(totals.length);
    for (let column = lastOf(row); column >= first; column--) {
      const own = column < columns ? worth(original[row] as T, candidate[column] as T) : 0;
      const paired = own > 0 ? own + (below[column + 1 - firstBelow] ?? -Infinity) : -Infinity;
      const down = below[column - firstBelow] ?? -Infinity;
      const most = Math.max(paired, down, totals[column + 1 - first] ?? -Infinity);
      totals[column - first] = most;
      chosen[column - first] = paired >= most - 1e-9 ? PAIR : down === most ? SKIP_ORIGINAL : SKIP_CANDIDATE;
    }
    choices[row] = chosen;
    below = totals;
  }

  const pairs: Pair<T>[] = [];
  for (let row = 0, column = 0; row < rows && column < columns; ) {
    const choice = choices[row]?.[column - firstOf(row)];
    if (choice === PAIR) pairs.push({ original: original[row] as T, candidate: candidate[column] as T });
    if (choice !== SKIP_CANDIDATE) row++;
    if (choice !== SKIP_ORIGINAL) column++;
  }
  return pairs;
}
