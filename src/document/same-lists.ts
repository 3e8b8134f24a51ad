import { sameData } from '../model/same-data.js';
import type { Pair } from '../model/sides.js';
import type { DisplayItem, DisplayList, GlyphShape } from './display-list.js';

const STYLE_OF_RUN = ['context', 'font', 'matrix', 'fill', 'stroke', 'actual'] as const;

/** Whether two lists hold the same, so that Poppler draws them alike. */
export function sameLists({ original, candidate }: Pair<DisplayList>): boolean {
  if (original.gaps.length + candidate.gaps.length > 0 || original.setting !== candidate.setting) return false;
  return (
    original.items.length === candidate.items.length &&
    original.items.every((item, index) => sameItem(item, candidate.items[index] as DisplayItem))
  );
}

/** Glyphs are compared without asking for their outlines. */
export function sameItem(a: DisplayItem, b: DisplayItem): boolean {
  if (a === b) return true;
  if (a.kind !== 'glyphs' || b.kind !== 'glyphs') return sameData(a, b);
  if (a.glyphs.length !== b.glyphs.length) return false;
  for (let at = 0; at < a.places.length; at++) if (a.places[at] !== b.places[at]) return false;
  for (let at = 0; at < a.glyphs.length; at++)
    if (!sameGlyph(a.glyphs[at] as GlyphShape, b.glyphs[at] as GlyphShape)) return false;
  return STYLE_OF_RUN.every((key) => sameData(a[key], b[key]));
}

export function sameGlyph(a: GlyphShape, b: GlyphShape): boolean {
  return a === b || (a.id === b.id && a.text === b.text && a.advance === b.advance);
}
