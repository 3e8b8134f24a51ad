import { sameData } from '../model/same-data.js';
import type { Pair } from '../model/sides.js';
import type { DisplayItem, DisplayList, GlyphRun, GlyphShape } from './display-list.js';

const STYLE_OF_RUN = ['font', 'matrix', 'fill', 'stroke', 'actual'] as const;

/** Whether two lists hold the same, so that Poppler draws them alike. */
export function sameLists({ original, candidate }: Pair<DisplayList>): boolean {
  if (original.gaps.length + candidate.gaps.length > 0 || original.setting !== candidate.setting) return false;
  return (
    original.items.length === candidate.items.length &&
    original.items.every((item, index) => sameItem(item, candidate.items[index] as DisplayItem))
  );
}

/** Glyphs are compared without asking for their outlines. */
function sameItem(a: DisplayItem, b: DisplayItem): boolean {
  return a === b || (sameButForClips(a, b) && sameData(a.context.clip, b.context.clip));
}

export function sameButForClips(a: DisplayItem, b: DisplayItem): boolean {
  if (a.kind === 'glyphs' && b.kind === 'glyphs') return samePlaces(a, b) && sameGlyphs(a, b) && sameStyle(a, b);
  return sameData(a, b, 'context') && sameData(a.context, b.context, 'clip');
}

/** Clips aside. */
export function sameStyle(a: GlyphRun, b: GlyphRun): boolean {
  return STYLE_OF_RUN.every((key) => sameData(a[key], b[key])) && sameData(a.context, b.context, 'clip');
}

export function sameGlyph(a: GlyphShape, b: GlyphShape): boolean {
  return a === b || (a.id === b.id && a.text === b.text && a.advance === b.advance);
}

function samePlaces({ places: a }: GlyphRun, { places: b }: GlyphRun): boolean {
  return a.length === b.length && a.every((value, at) => value === b[at]);
}

function sameGlyphs({ glyphs: a }: GlyphRun, { glyphs: b }: GlyphRun): boolean {
  return a.every((glyph, at) => sameGlyph(glyph, b[at] as GlyphShape));
}
