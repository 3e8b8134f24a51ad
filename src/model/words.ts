import type { Box } from './box.js';

/** A word, in reading order of its characters. */
export interface Word {
  text: string;
  box: Box;
  /** Known only for a word that was read from a display list. */
  glyphs?: GlyphPlace[];
}

/** Where a glyph is in its page's display list. */
export interface GlyphPlace {
  item: number;
  index: number;
}
