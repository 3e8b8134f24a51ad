import type { Box } from './box.js';

/** A word, in reading order of its characters. */
export interface Word {
  text: string;
  box: Box;
  /** Known only for a word that was read from a display list. */
  glyphs?: GlyphPlace[];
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
