import { rightOf } from '../../model/box.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import type { Piece } from './pieces.js';
import { follows } from './turns.js';

/** Two pieces that stand for each other, and how far to the right the candidate's ends lie of the original's. */
export interface Link extends Pair<Piece> {
  start: number;
  end: number;
}

/** Matches on one line, and the words that their change of length pushed along it. From the left. */
export interface Push {
  links: Link[];
  /** The spaces gave way. */
  justified: boolean;
}

/** Points by which a space or a word must have changed to count. */
const UNMOVED = 0.03;
/** TeX stretches the space after a full stop this many times as far as the others. */
const UNEVEN_SPACES = 3.2;

/**
 * Explains how the pieces around a pair of matches moved, as a left-aligned, right-aligned, centred or justified line
 * would move them. `lines` are the pieces on the matches' line. Null if none of these explains it.
 */
export function explainPush(seed: Pair<Piece>, lines: Pair<Piece[]>, slack: number): Push | null {
  const at = mapSides((side) => lines[side].indexOf(seed[side]));
  const walk = (direction: number, goesOn: (last: Link, next: Link) => boolean): Link[] => {
    const links: Link[] = [];
    for (let last = link(seed); ; links.push(last)) {
      const { original, candidate } = mapSides((side) => lines[side][at[side] + direction * (links.length + 1)]);
      if (!original || !candidate || !areAlike({ original, candidate })) return links;
      const next = link({ original, candidate });
      const [near, far] = direction > 0 ? (['end', 'start'] as const) : (['start', 'end'] as const);
      const sameWord = SIDES.every(
        (side) => last[side].uncertainty[near] !== null && next[side].uncertainty[far] !== null,
      );
      if (!sameWord && !goesOn(last, next)) return links;
      last = next;
    }
  };
  const around = (goesOn: (left: Link, right: Link, towardsEnd: boolean) => boolean): Link[] =>
    settleGuesses([
      ...walk(-1, (last, next) => goesOn(next, last, false)).reverse(),
      link(seed),
      ...walk(1, (last, next) => goesOn(last, next, true)),
    ]);

  const rigid = around((left, right, towardsEnd) => {
    const pushed = Math.abs(towardsEnd ? left.end : right.start) > UNMOVED;
    return pushed && Math.abs(right.start - left.end) <= slack;
  });
  const phrase = around((left, right) => SIDES.every((side) => follows(left[side], right[side])));
  if (isJustified(phrase, slack)) return { links: phrase, justified: true };
  const [start, end] = endsOf(rigid);
  const anchored = Math.min(Math.abs(start), Math.abs(end), Math.abs(start + end) / 2) <= slack;
  return anchored ? { links: rigid, justified: false } : null;
}

export function link({ original, candidate }: Pair<Piece>): Link {
  const [start, end] = [candidate.box.x - original.box.x, rightOf(candidate.box) - rightOf(original.box)];
  // Of the rest of a word, only the outer end is known exactly.
  const known = (edge: 'start' | 'end', own: number, other: number): number =>
    original.sources.length === 0 && original.uncertainty[edge] !== null ? other : own;
  return { original, candidate, start: known('start', start, end), end: known('end', end, start) };
}

export function isMatch({ original }: Pair<Piece>): boolean {
  return original.sources.length > 0;
}

/** Both are matches of one pattern, or neither is a match. */
export function areAlike({ original, candidate }: Pair<Piece>): boolean {
  if (original.sources.length + candidate.sources.length === 0) return true;
  return original.sources.some((source) => candidate.sources.includes(source));
}

/** An end of a match that lies inside a word moves with the rest of that word. */
function settleGuesses(links: Link[]): Link[] {
  return links.map((each, index) => {
    const guessed = (edge: 'start' | 'end'): boolean =>
      isMatch(each) && SIDES.every((side) => each[side].uncertainty[edge] !== null);
    const start = guessed('start') ? (links[index - 1]?.end ?? each.start) : each.start;
    return { ...each, start, end: guessed('end') ? (links[index + 1]?.start ?? each.end) : each.end };
  });
}

/** Both ends stayed, and all spaces took a like share of what the matches gained or lost. */
function isJustified(links: Link[], slack: number): boolean {
  const growth = links.reduce((sum, each) => sum + (isMatch(each) ? each.end - each.start : 0), 0);
  const shares = links
    .slice(1)
    .flatMap((right, index) =>
      right.original.uncertainty.start === null ? ((links[index] as Link).end - right.start) * Math.sign(growth) : [],
    )
    .sort((a, b) => a - b);
  const usual = shares[Math.floor((shares.length - 1) / 2)] ?? 0;
  return (
    shares.length >= 2 &&
    usual > UNMOVED &&
    shares.every((share) => share >= usual / UNEVEN_SPACES - slack && share <= usual * UNEVEN_SPACES + slack) &&
    endsOf(links).every((end) => Math.abs(end) <= slack)
  );
}

function endsOf(links: Link[]): [number, number] {
  return [(links[0] as Link).start, (links.at(-1) as Link).end];
}
