import type { GlyphRun, GlyphShape } from './display-list.js';

export type RunStyle = Omit<GlyphRun, 'glyphs' | 'places'>;

/** Runs are made only here. With one hidden class for all, V8 need not compile the loops over their glyphs again. */
export function glyphRun(style: RunStyle, glyphs: GlyphShape[], places: number[]): GlyphRun {
  const { kind, context, font, matrix, fill, stroke, actual, clips } = style;
  return { kind, context, font, matrix, glyphs, places, fill, stroke, actual, clips };
}
