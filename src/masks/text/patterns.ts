import { type Box, centreOf, overlaps, type Point, roundBox, translate, union } from '../../model/box.js';
import type { AppliedMask } from '../../model/report.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import type { Word } from '../../model/words.js';
import { type MaskedLine, onPage, type Turn, upright } from '../geometry.js';
import { alignLine, type LineLayout, leaveInPlace } from './align-line.js';
import { indexByLine } from './bands.js';
import { findMatches } from './find.js';
import { type Piece, piecesOf } from './pieces.js';
import { areAlike, explainPush, isMatch } from './pushes.js';
import type { Patterns } from './search.js';
import { byTurn, TURNS } from './turns.js';
import { rulersFor } from './widths.js';

/** How many of the nearest matches on its line a match may be paired with. */
const NEAREST = 3;

/** Two pages with the matches that both have taken out. */
export interface PatternMasks {
  /** Pushed words are back in place. */
  words: Pair<Word[]>;
  lines: MaskedLine[];
  applied: AppliedMask[];
}

export interface Leeway {
  /** Points by which two places may differ and still be the same. */
  slack: number;
  /** How far the whole of the candidate's page lies from the original's. */
  offset: Point;
}

/** Pairs the matches of two pages by place. One without a partner stays, and is compared like any other text. */
export function maskPatterns(words: Pair<Word[]>, patterns: Patterns, leeway: Leeway): PatternMasks {
  const back = { x: -leeway.offset.x, y: -leeway.offset.y };
  const turned = {
    original: byTurn(words.original),
    candidate: byTurn(words.candidate.map(({ text, box }) => ({ text, box: translate(box, back) }))),
  };
  const parts = TURNS.map((turn) => {
    const pieces = mapSides((side) => cutUp(turned[side][turn] ?? [], patterns));
    return maskPieces(pieces, turn, leeway);
  });
  const applied = parts.flatMap((part) => part.applied);
  return {
    words: applied.length > 0 ? mapSides((side) => parts.flatMap((part) => part.words[side])) : words,
    lines: parts.flatMap((part) => part.lines),
    applied,
  };
}

/** Parts one page's words from the boxes of its matches. */
export function withoutMatches(words: Word[], patterns: Patterns): { words: Word[]; boxes: Box[] } {
  const pieces = byTurn(words).flatMap((group, turn) =>
    cutUp(group, patterns).map(({ text, box, sources }) => ({ text, box: onPage(box, turn as Turn), sources })),
  );
  return {
    words: pieces.filter(({ sources }) => sources.length === 0),
    boxes: pieces.filter(({ sources }) => sources.length > 0).map(({ box }) => box),
  };
}

function cutUp(words: Word[], patterns: Patterns): Piece[] {
  if (words.length === 0) return [];
  const rulerOf = rulersFor(words);
  return findMatches(words, patterns).flatMap((phrase) => piecesOf(phrase, rulerOf));
}

function maskPieces(pieces: Pair<Piece[]>, turn: Turn, { slack, offset }: Leeway): PatternMasks {
  const { layouts, pairs, moves } = pairMatches(pieces, slack);
  const masked = new Set(pairs.flatMap((pair) => [pair.original, pair.candidate]));
  const cutWords = new Set([...masked].flatMap(({ fragments }) => fragments.map(({ word }) => word)));
  const remains = (piece: Piece): Word[] =>
    (masked.has(piece) ? [] : piece.fragments)
      .flatMap((fragment) => (cutWords.has(fragment.word) ? fragment : fragment.isFirst ? fragment.word : []))
      .map(({ text, box }) => ({ text, box: onPage(translate(box, { x: moves.get(piece) ?? 0, y: 0 }), turn) }));
  const { x, y } = upright({ ...offset, width: 0, height: 0 }, turn);
  return {
    words: {
      original: pieces.original.flatMap(remains),
      candidate: pieces.candidate.flatMap(remains).map(({ text, box }) => ({ text, box: translate(box, offset) })),
    },
    lines: layouts.map((layout) => ({ ...layout, turn, offset: { x, y } })),
    applied: pairs.map(({ original, candidate }) => ({
      source: original.sources.find((source) => candidate.sources.includes(source)) as string,
      box: roundBox(onPage(union(original.box, candidate.box), turn)),
      text: { original: original.text, candidate: candidate.text },
    })),
  };
}

function pairMatches(
  pieces: Pair<Piece[]>,
  slack: number,
): { layouts: LineLayout[]; pairs: Pair<Piece>[]; moves: Map<Piece, number> } {
  const onLine = mapSides((side) => indexByLine(pieces[side]));
  const moves = new Map<Piece, number>();
  const layouts: LineLayout[] = [];
  const pairs: Pair<Piece>[] = [];
  for (const original of pieces.original) {
    if (original.sources.length === 0 || moves.has(original)) continue;
    const lines = mapSides((side) => onLine[side](original.box).filter((piece) => !moves.has(piece)));
    const distance = ({ candidate }: Pair<Piece>): number =>
      Math.abs(centreOf(candidate.box).x - centreOf(original.box).x);
    const seeds = lines.candidate
      .map((candidate) => ({ original, candidate }))
      .filter(areAlike)
      .sort((a, b) => distance(a) - distance(b))
      .slice(0, NEAREST);
    const [push] = seeds.flatMap((seed) => explainPush(seed, lines, slack) ?? []);
    const overlapping = seeds.find(({ candidate }) => overlaps(candidate.box, original.box));
    if (push) {
      layouts.push(alignLine(push, moves));
      pairs.push(...push.links.filter(isMatch));
    } else if (overlapping) {
      layouts.push(leaveInPlace(overlapping));
      pairs.push(overlapping);
      for (const side of SIDES) moves.set(overlapping[side], 0);
    }
  }
  return { layouts, pairs, moves };
}
