import { diffChars } from 'diff';

/** Longer than any right word, and short enough to keep the search instant. */
const MOST_CHARACTERS = 64;

/** The known word that has most in common with a misspelt one. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const typed = word.slice(0, MOST_CHARACTERS);
  const likeness = (other: string): number => {
    const shared = diffChars(typed, other, { ignoreCase: true }).filter((part) => !part.added && !part.removed);
    return shared.reduce((sum, part) => sum + part.count, 0) / (typed.length + other.length);
  };
  return known.toSorted((a, b) => likeness(b) - likeness(a))[0];
}
