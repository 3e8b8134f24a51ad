import type { DisplayItem, GlyphRun, GlyphShape } from '../../document/display-list.js';
import { sliceRun } from '../../document/glyph-run.js';
import { type Box, type Point, roundBox, translate, union } from '../../model/box.js';
import { groupBy } from '../../model/groups.js';
import type { AppliedMask } from '../../model/report.js';
import { mapSides, type Pair, SIDES, type Side } from '../../model/sides.js';
import type { GlyphPlace, Word } from '../../model/words.js';
import { NO_SHIFT, opposite } from '../../raster/shift.js';
import { along, turn } from '../geometry.js';
import { putBackCompanions } from './companions.js';
import { type Glyph, inkOf } from './glyphs.js';
import { type Leeway, pairMatches } from './patterns.js';
import { type Piece, toWord } from './pieces.js';
import { isReplaced, type Link, UNMOVED } from './pushes.js';
import type { Patterns } from './search.js';

/** Takes the place of a matched glyph, so that the others keep their indices. */
const BLANK: GlyphShape = { id: '', text: '', advance: 0, placed: true, outline: [], box: null };

/** Text that a mask took out of the comparison, or put back in its place. */
export interface Excused {
  kind: 'replaced' | 'pushed';
  text: Pair<string>;
  /** Where it lies on each page, in the original's coordinates. */
  boxes: Pair<Box>;
  /** In the lists as they were. Missing if only the boxes are known. */
  glyphs?: Pair<GlyphPlace[]>;
  /** By how many points it is longer in the candidate. */
  growth: number;
  /** It kept neither an end nor its middle. */
  moved: boolean;
}

/** Two pages without the matches that both have, and with the candidate's pushed words back in place. */
export interface MaskedText {
  words: Pair<Word[]>;
  items?: Pair<DisplayItem[]>;
  excused: Excused[];
  /** Where pixels may differ for what was changed in the lists, in the original's coordinates. */
  areas: Box[];
  /** The boxes of the matches without a partner. */
  lone: Box[];
  /** How far the whole of the candidate's page was taken to lie from the original's. */
  offset: Point;
  applied: AppliedMask[];
}

/** Applies `--ignore-text`. It needs no pixels, and leaves what it is given as it was. */
export function maskText(
  words: Pair<Word[]>,
  lists: Pair<DisplayItem[]> | undefined,
  patterns: Patterns,
  leeway: Leeway,
): MaskedText {
  const { pieces, lines, moved, lone } = pairMatches(words, lists, patterns, leeway);
  const offsets = { original: NO_SHIFT, candidate: leeway.offset };
  const items = lists && mapSides((side) => [...lists[side]]);
  const ownRun = (side: Side, { place, run }: Glyph): GlyphRun => {
    const own = items?.[side] as DisplayItem[];
    if (own[place.item] === run) own[place.item] = sliceRun(run, 0);
    return own[place.item] as GlyphRun;
  };
  const inPlace = lines.flat();
  const replaced = [...inPlace, ...moved].filter(isReplaced);
  const pushed = inPlace.filter((each) => !isReplaced(each) && Math.abs(each.start) > UNMOVED);

  for (const each of replaced.filter(isListed)) {
    for (const side of SIDES)
      for (const glyph of each[side].glyphs) ownRun(side, glyph).glyphs[glyph.place.index] = BLANK;
  }
  for (const each of pushed.filter(isListed)) {
    for (const [index, glyph] of each.candidate.glyphs.entries()) {
      const { x, y } = placeBefore(each, index, leeway);
      ownRun('candidate', glyph).places.splice(2 * glyph.place.index, 2, x, y);
    }
  }
  const inks = [...replaced, ...pushed]
    .filter(isListed)
    .flatMap((each) =>
      SIDES.flatMap((side) => inkOf(each[side].glyphs).map((box) => translate(box, opposite(offsets[side])))),
    );
  const stirred = lines.filter((line) => line.some(isReplaced));
  const gone = new Set(replaced.flatMap(({ original, candidate }) => [original, candidate]));
  const steps = new Map(pushed.map((each) => [each.candidate, stepBack(each)]));
  const isMoved = new Set(moved);
  return {
    words: mapSides((side) => wordsLeft(words[side], pieces[side], gone, steps, offsets[side])),
    items,
    excused: [...replaced, ...pushed].map((each) => toExcused(each, isMoved.has(each))),
    areas: [...inks, ...(items && stirred.length > 0 ? putBackCompanions(items, stirred, leeway) : [])],
    lone: lone.map(boxOnPage),
    offset: leeway.offset,
    applied: [...inPlace, ...moved].flatMap(toApplied),
  };
}

function isListed({ original, candidate }: Link): boolean {
  return original.glyphs.length > 0 && candidate.glyphs.length > 0;
}

function stepBack({ start, candidate }: Link): Point {
  return along(-start, candidate.angle);
}

/** Where a pushed glyph of the candidate would lie but for the push. Each line rounds its places anew. */
function placeBefore(link: Link, index: number, { slack, offset }: Leeway): Point {
  const [own, other, step] = [link.candidate.glyphs[index] as Glyph, link.original.glyphs[index], stepBack(link)];
  const back = { x: own.x + step.x, y: own.y + step.y };
  const before = other && { x: other.x + offset.x, y: other.y + offset.y };
  return before && Math.hypot(before.x - back.x, before.y - back.y) <= slack ? before : back;
}

/** In their order. A word that no mask touched stays the same object. */
function wordsLeft(words: Word[], pieces: Piece[], gone: Set<Piece>, steps: Map<Piece, Point>, offset: Point): Word[] {
  if (gone.size + steps.size === 0) return words;
  const byWord = groupBy(
    pieces.flatMap((piece) => [...piece.parts, ...piece.rest].map((part) => ({ part, piece }))),
    ({ part }) => part.listed,
  );
  return words.flatMap((word) => {
    const parts = byWord.get(word) ?? [];
    const putBack = (left: Word, piece: Piece | undefined): Word => {
      const step = piece && steps.get(piece);
      return step ? { ...left, box: translate(left.box, step) } : left;
    };
    if (!parts.some(({ piece }) => gone.has(piece))) return putBack(word, parts[0]?.piece);
    return parts.flatMap(({ part, piece }) => (gone.has(piece) ? [] : putBack(toWord(part, offset), piece)));
  });
}

function toExcused(link: Link, moved: boolean): Excused {
  return {
    kind: isReplaced(link) ? 'replaced' : 'pushed',
    text: mapSides((side) => link[side].text),
    boxes: mapSides((side) => boxOnPage(link[side])),
    glyphs: isListed(link) ? mapSides((side) => link[side].glyphs.map(({ place }) => place)) : undefined,
    growth: link.end - link.start,
    moved,
  };
}

function toApplied({ original, candidate }: Link): AppliedMask[] {
  const source = original.sources.find((each) => candidate.sources.includes(each));
  if (source === undefined) return [];
  const box = roundBox(union(boxOnPage(original), boxOnPage(candidate)));
  return [{ source, box, text: { original: original.text, candidate: candidate.text } }];
}

function boxOnPage({ box, angle }: Piece): Box {
  return turn(box, angle);
}
