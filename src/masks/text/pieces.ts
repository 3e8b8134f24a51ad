import { type Box, boundsOf, type Point, translate } from '../../model/box.js';
import { addGlyph, type GlyphSpan, type Word } from '../../model/words.js';
import { NO_SHIFT } from '../../raster/shift.js';
import { isRightToLeft } from '../../text/normalise.js';
import { turn } from '../geometry.js';
import { indexByLine } from './bands.js';
import { findMatches, type Phrase } from './find.js';
import { type Glyph, roomOf } from './glyphs.js';
import type { Patterns } from './search.js';
import type { Upright, UprightPage } from './upright.js';

/** A match, or what no match took of one word. It is upright. */
export interface Piece {
  text: string;
  box: Box;
  angle: number;
  /** The patterns that matched it. */
  sources: string[];
  parts: Upright[];
  /** None unless those of all its parts are known. */
  glyphs: Glyph[];
  /** Without glyphs, a match takes the room of whole words. This is what it did not match of them. */
  rest: Upright[];
}

interface Span {
  start: number;
  end: number;
  sources: string[];
}

/** Searches a page, and cuts the lines that have a match at the ends of words and of matches. */
export function cutUp({ groups, withGlyphs }: UprightPage, patterns: Patterns): Piece[] {
  return groups.flatMap((words) => {
    const phrases = findMatches(words, patterns);
    const matchedBeside = indexByLine(phrases.filter(({ found }) => found.length > 0));
    return phrases
      .filter(({ box }) => matchedBeside(box).length > 0)
      .flatMap((phrase) => piecesOf({ ...phrase, words: phrase.words.map(withGlyphs) }));
  });
}

/** The characters of a word from one index up to another. Without glyphs, all are taken to be equally wide. */
export function partOf(word: Upright, from: number, to: number): Upright {
  const { text, box, glyphs, angle } = word;
  if (to - from === text.length) return word;
  const [left, right] = isRightToLeft(text) ? [text.length - to, text.length - from] : [from, to];
  const lengths = glyphs.map(({ shape }) => shape.text.normalize('NFKC').length || 1);
  const scale = text.length / lengths.reduce((sum, length) => sum + length, 0);
  let before = 0;
  const own = glyphs.filter((_, index) => {
    const at = (before + 0.5) * scale;
    before += lengths[index] as number;
    return at >= left && at < right;
  });
  const share = box.width / text.length;
  const room = own[0] ? roomOf(own, angle) : { x: left * share, width: (right - left) * share };
  const x = box.x + room.x - (own[0] ? roomOf(glyphs, angle).x : 0);
  return { ...word, text: text.slice(from, to), box: { ...box, x, width: room.width }, glyphs: own };
}

/** A part as a word of its page, which lies at `offset`. */
export function toWord({ text, box, angle, glyphs, listed }: Upright, offset: Point = NO_SHIFT): Word {
  if (text === listed.text) return listed;
  const spans: GlyphSpan[] = [];
  for (const { place } of glyphs) addGlyph(spans, place.item, place.index);
  return { text, box: translate(turn(box, angle), offset), spans };
}

function piecesOf(phrase: Phrase): Piece[] {
  const spans = joinOverlapping(phrase);
  const groups: { span?: Span; parts: Upright[]; rest: Upright[]; boxes: Box[]; isListed: boolean }[] = [];
  let next = 0;
  for (const [index, word] of phrase.words.entries()) {
    const start = phrase.starts[index] as number;
    const end = start + word.text.length;
    for (let from = start; from < end; ) {
      while ((spans[next]?.end ?? Infinity) <= from) next++;
      const coming = spans[next];
      const inside = coming && coming.start <= from ? coming : undefined;
      const to = Math.min(end, inside?.end ?? coming?.start ?? end);
      const part = partOf(word, from - start, to - start);
      const isWhole = word.glyphs.length === 0;
      const last = groups.at(-1);
      const span = inside ?? (isWhole && to < end ? coming : undefined);
      const joins = last && ((span && last.span === span) || (isWhole && from > start));
      const group = joins ? last : { span, parts: [], rest: [], boxes: [], isListed: true };
      if (!joins) groups.push(group);
      if (span) group.span = span;
      if (isWhole) group.isListed = false;
      (group.span && !inside ? group.rest : group.parts).push(part);
      group.boxes.push(isWhole ? word.box : part.box);
      from = to;
    }
  }
  return groups.map(({ span, parts, rest, boxes, isListed }) => ({
    text: span ? phrase.text.slice(span.start, span.end).trim() : (parts[0] as Upright).text,
    box: boundsOf(boxes),
    angle: (parts[0] as Upright).angle,
    sources: span?.sources ?? [],
    parts,
    glyphs: isListed ? parts.flatMap(({ glyphs }) => glyphs) : [],
    rest,
  }));
}

function joinOverlapping({ found }: Phrase): Span[] {
  const spans: Span[] = [];
  for (const { start, end, source } of found.toSorted((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (!last || start > last.end) spans.push({ start, end, sources: [source] });
    else Object.assign(last, { end: Math.max(last.end, end), sources: [...new Set([...last.sources, source])] });
  }
  return spans;
}
