import { sameData } from '../model/same-data.js';
import type { DisplayItem, GlyphRun, GlyphShape } from './display-list.js';

export type RunStyle = Omit<GlyphRun, 'glyphs' | 'places'>;

/** Runs are made only here. With one hidden class for all, V8 need not compile the loops over their glyphs again. */
export function glyphRun(style: RunStyle, glyphs: GlyphShape[], places: number[]): GlyphRun {
  const { kind, context, font, matrix, fill, stroke, actual, clips } = style;
  return { kind, context, font, matrix, glyphs, places, fill, stroke, actual, clips };
}

/** Whether glyphs in a style, painted right after an item, belong to it. */
export function goesOnWith(item: DisplayItem | undefined, style: RunStyle): item is GlyphRun {
  if (item?.kind !== 'glyphs' || item.font !== style.font || item.actual !== style.actual) return false;
  return (['clips', 'matrix', 'fill', 'stroke', 'context'] as const).every((key) => sameData(item[key], style[key]));
}

export function sliceRun(run: GlyphRun, from: number, to = run.glyphs.length): GlyphRun {
  return glyphRun(run, run.glyphs.slice(from, to), run.places.slice(2 * from, 2 * to));
}
