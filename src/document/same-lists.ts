import { sameData } from '../model/same-data.js';
import type { Pair } from '../model/sides.js';
import type { DisplayItem, DisplayList, GlyphShape } from './display-list.js';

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
  if (a.kind !== 'glyphs' || b.kind !== 'glyphs') return sameData(a, b);
  const sameGlyph = (glyph: GlyphShape, index: number): boolean => {
    const other = b.glyphs[index];
    return glyph.id === other?.id && glyph.text === other.text && glyph.advance === other.advance;
  };
  return a.glyphs.every(sameGlyph) && sameData({ ...a, glyphs: null }, { ...b, glyphs: null });
}
