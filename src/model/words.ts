import type { Box } from './box.js';

/** A word, in reading order of its characters. */
export interface Word {
  text: string;
  box: Box;
  /** Known only for a word that was read from a display list. */
  spans?: GlyphSpan[];
  /** Of its first glyph; known as the glyphs are. */
  style?: WordStyle;
  /** Set where the words of several pages are read as one text. */
  page?: number;
}

export interface WordStyle {
  font: string;
  /** In points. */
  size: number;
  /** As `#rrggbb`; empty if it is no plain colour, and null for invisible text. */
  colour: string | null;
}

/** Where a glyph is in its page's display list. */
export interface GlyphPlace {
  item: number;
  index: number;
}

/** Glyphs that follow each other in one run. Most words are one span. */
export interface GlyphSpan {
  item: number;
  from: number;
  count: number;
}

/** Adds a glyph to the end of some spans, in place. */
export function addGlyph(spans: GlyphSpan[], item: number, index: number): void {
  const last = spans.at(-1);
  if (last?.item === item && last.from + last.count === index) last.count++;
  else spans.push({ item, from: index, count: 1 });
}

export function glyphPlaces({ spans = [] }: Word): GlyphPlace[] {
  const places: GlyphPlace[] = [];
  for (const { item, from, count } of spans)
    for (let index = from; index < from + count; index++) places.push({ item, index });
  return places;
}
