import type { DisplayItem } from '../../document/display-list.js';
import { type Box, centreOf, type Point } from '../../model/box.js';
import { groupBy } from '../../model/groups.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import type { Word } from '../../model/words.js';
import { turn } from '../geometry.js';
import { indexByLine } from './bands.js';
import { cutUp, type Piece, toWord } from './pieces.js';
import { areAlike, explainPush, type Link, link } from './pushes.js';
import type { Patterns } from './search.js';
import { setUpright } from './upright.js';

/** How many of the nearest matches on its line a match may be paired with. */
const NEAREST = 3;

export interface Leeway {
  /** Points by which two places may differ and still be the same. */
  slack: number;
  /** How far the whole of the candidate's page lies from the original's. */
  offset: Point;
}

/** What the patterns found on two pages. */
export interface Matches {
  /** Of the lines that have a match. */
  pieces: Pair<Piece[]>;
  /** Stretches of lines: matches that kept their place, and what they pushed. */
  lines: Link[][];
  /** Matches that stand for each other, though in another place. */
  moved: Link[];
  /** Those without a partner, which are compared like any other text. */
  lone: Piece[];
}

export function pairMatches(
  words: Pair<Word[]>,
  items: Pair<DisplayItem[]> | undefined,
  patterns: Patterns,
  { slack, offset }: Leeway,
): Matches {
  const pieces = mapSides((side) =>
    cutUp(setUpright(words[side], items?.[side], side === 'candidate' ? offset : undefined), patterns),
  );
  const taken = new Set<Piece>();
  const open = (all: Piece[]): Piece[] => all.filter((piece) => piece.sources.length > 0 && !taken.has(piece));
  const take = (links: Link[]): Link[] => {
    for (const { original, candidate } of links) taken.add(original).add(candidate);
    return links;
  };
  const lines: Link[][] = [];
  for (const [angle, matches] of groupBy(open(pieces.original), (piece) => piece.angle)) {
    const onLine = mapSides((side) => indexByLine(pieces[side].filter((piece) => piece.angle === angle)));
    for (const original of matches) {
      if (taken.has(original)) continue;
      const line = mapSides((side) => onLine[side](original.box).filter((piece) => !taken.has(piece)));
      const distance = ({ candidate }: Pair<Piece>): number =>
        Math.abs(centreOf(candidate.box).x - centreOf(original.box).x);
      const [links] = line.candidate
        .map((candidate) => ({ original, candidate }))
        .filter(areAlike)
        .sort((a, b) => distance(a) - distance(b))
        .slice(0, NEAREST)
        .map((seed) => explainPush(seed, line, slack))
        .filter((each) => each !== null);
      if (links) lines.push(take(links));
    }
  }
  const left = mapSides((side) => groupBy(open(pieces[side]), ({ sources }) => sources[0]));
  const moved = [...left.original].flatMap(([source, originals]) => {
    const candidates = left.candidate.get(source) ?? [];
    if (candidates.length !== originals.length) return [];
    const links = originals.map((original, index) => link({ original, candidate: candidates[index] as Piece }));
    // Only the lists can show a move once the match is masked.
    return take(links.filter((each) => areAlike(each) && SIDES.every((side) => each[side].glyphs[0])));
  });
  return { pieces, lines, moved, lone: SIDES.flatMap((side) => open(pieces[side])) };
}

/** Parts one page's words from the boxes of its matches. */
export function withoutMatches(words: Word[], patterns: Patterns): { words: Word[]; boxes: Box[] } {
  const pieces = cutUp(setUpright(words), patterns);
  const left = groupBy(
    pieces.flatMap(({ sources, parts, rest }) => (sources[0] ? rest : parts)),
    ({ listed }) => listed,
  );
  const cut = new Set(pieces.flatMap(({ parts }) => parts.map(({ listed }) => listed)));
  return {
    words: words.flatMap((word) => (cut.has(word) ? (left.get(word) ?? []).map((part) => toWord(part)) : word)),
    boxes: pieces.flatMap(({ sources, box, angle }) => (sources[0] ? turn(box, angle) : [])),
  };
}
