import type { DisplayItem, GlyphShape } from '../../document/display-list.js';
import { type Box, rightOf } from '../../model/box.js';
import { sameData } from '../../model/same-data.js';
import { mapSides, type Pair, SIDES, type Side } from '../../model/sides.js';
import type { GlyphSpan, Word } from '../../model/words.js';
import type { KeptWord } from '../words.js';
import { type Leeway, type Relation, ROUNDING } from './change.js';
import { type Found, toFound } from './difference.js';
import { hasDrifted, type Link, marksOfLink } from './links.js';
import { type GlyphMark, glyphMark } from './marks.js';
import { type Span, SpanRelater } from './relate-spans.js';

/** In points: words further apart are not one phrase. */
export const WORD_SPACE = 8;

export interface WholeWords {
  /** Those that at most drifted, and of them those that did. */
  unchanged: Link[];
  drifted: Link[];
  found: Found[];
  /** For each item, which of its glyphs are in these words. */
  taken: Pair<Map<number, Uint8Array>>;
  /** The words whose glyphs must be paired one by one. */
  rest: KeptWord[];
}

interface WholeWord extends Pair<Span> {
  word: KeptWord;
  relation: Relation;
  /** It has the same glyphs in exactly the same places. */
  isEqual: boolean;
}

/** Words that follow each other on a line, and that all fared alike. */
type Phrase = [WholeWord, ...WholeWord[]];

/**
 * Pairs the words that both sides write glyph for glyph alike, as most of a page's are. Each phrase becomes one mark,
 * so that a page on which everything moved has a difference for each line, not for each glyph.
 */
export function pairWholeWords(
  kept: KeptWord[],
  items: Pair<DisplayItem[]>,
  isOpen: (side: Side, item: number) => boolean,
  pages: Pair<Box>,
  leeway: Leeway,
): WholeWords {
  const paired: WholeWords = { unchanged: [], drifted: [], found: [], taken: mapSides(() => new Map()), rest: [] };
  const relater = new SpanRelater(pages, leeway);
  const spanOf = ({ spans }: Word, side: Side): Span | undefined =>
    spans?.length === 1 && spans[0] && isOpen(side, spans[0].item) ? inkedSpan(spans[0], items[side]) : undefined;
  const phrases: Phrase[] = [];
  for (const word of kept) {
    const original = spanOf(word.original, 'original');
    const candidate = original && spanOf(word.candidate, 'candidate');
    const related = candidate && original.count === candidate.count && relater.relate(original, candidate);
    if (!related) {
      paired.rest.push(word);
      continue;
    }
    const whole = { original, candidate, word, relation: related.relation, isEqual: related.isEqual };
    const last = phrases.at(-1);
    if (last && continues(last, whole)) last.push(whole);
    else phrases.push([whole]);
  }
  for (const phrase of phrases) addPhrase(phrase, pages, paired);
  return paired;
}

/** Undefined unless each of its glyphs leaves ink in a known place. */
function inkedSpan({ item, from, count }: GlyphSpan, items: DisplayItem[]): Span | undefined {
  const run = items[item];
  if (run?.kind !== 'glyphs') return undefined;
  for (let index = from; index < from + count; index++) {
    const glyph = run.glyphs[index] as GlyphShape;
    if (!glyph.placed || !glyph.box) return undefined;
  }
  return { run, item, from, count };
}

function continues(phrase: Phrase, next: WholeWord): boolean {
  const last = phrase[phrase.length - 1] as WholeWord;
  if (!isBeside(last.original, next.original) || !isBeside(last.candidate, next.candidate)) return false;
  if (!isNextWord(last.word.original.box, next.word.original.box)) return false;
  if (!isNextWord(last.word.candidate.box, next.word.candidate.box)) return false;
  const { moved, changes, by } = phrase[0].relation;
  const own = next.relation;
  if (own.moved !== moved || !sameData(own.changes, changes)) return false;
  if (!moved && changes.length === 0) return next.isEqual === last.isEqual;
  const isPushed = changes.length > 0 && hasOtherWidth(last.word);
  return isPushed || Math.max(Math.abs(own.by.x - by.x), Math.abs(own.by.y - by.y)) <= ROUNDING / 2;
}

export function hasOtherWidth({ original, candidate }: Pair<Word>): boolean {
  return Math.abs(original.box.width - candidate.box.width) > ROUNDING;
}

/** With at most a space between them in their run. */
function isBeside({ run, from, count }: Span, next: Span): boolean {
  const end = from + count;
  return run === next.run && (next.from === end || (next.from === end + 1 && !run.glyphs[end]?.box));
}

function isNextWord(before: Box, after: Box): boolean {
  const gap = after.x - rightOf(before);
  return gap > 0 && gap < WORD_SPACE && Math.abs(after.y - before.y) < ROUNDING;
}

/** What a clip cuts is left to the glyphs. */
function addPhrase(phrase: Phrase, pages: Pair<Box>, paired: WholeWords): void {
  const first = phrase[0];
  const last = phrase[phrase.length - 1] as WholeWord;
  const ends = mapSides((side) => last[side].from + last[side].count);
  const { original, candidate } = mapSides((side): GlyphMark | null => {
    const { run, item, from } = first[side];
    if (paired.taken[side].get(item)?.subarray(from, ends[side]).includes(1)) return null;
    const mark = glyphMark(run, item, from, ends[side] - from, pages[side]);
    return mark?.clips.length === 0 ? mark : null;
  });
  if (!original || !candidate) {
    if (phrase.length === 1) paired.rest.push(first.word);
    else for (const whole of phrase) addPhrase([whole], pages, paired);
    return;
  }
  for (const side of SIDES) take(first[side], ends[side], paired.taken[side]);
  const { relation } = first;
  if (relation.moved || relation.changes.length > 0) {
    const words = phrase.map(({ word }) => word);
    paired.found.push(toFound(marksOfLink({ original, candidate, relation }), relation, words));
    return;
  }
  const link = { original, candidate, relation: phrase.reduce(fartherOf).relation };
  paired.unchanged.push(link);
  if (!first.isEqual || hasDrifted(link)) paired.drifted.push(link);
}

function take({ run, item, from }: Span, end: number, taken: Map<number, Uint8Array>): void {
  taken.set(item, (taken.get(item) ?? new Uint8Array(run.glyphs.length)).fill(1, from, end));
}

function fartherOf(a: WholeWord, b: WholeWord): WholeWord {
  const distance = ({ relation: { by } }: WholeWord): number => Math.max(Math.abs(by.x), Math.abs(by.y));
  return distance(b) > distance(a) ? b : a;
}
