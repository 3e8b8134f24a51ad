import { boxOf, encloses, grow } from '../model/box.js';
import { sameData } from '../model/same-data.js';
import { mapSides, type Pair, SIDES, type Side } from '../model/sides.js';
import type { DisplayItem, DisplayList, GlyphRun, GlyphShape, Shape } from './display-list.js';
import { sliceRun } from './glyph-run.js';
import { roughBounds } from './item-bounds.js';
import { sameButForClips, sameGlyph, sameStyle } from './same-lists.js';
import { boundsOfShape } from './shapes.js';

/** In points: the pixel at a clip's edge is drawn otherwise. */
const CLIP_EDGE = 1;
const NOWHERE = boxOf({ width: 0, height: 0 });

/** The items from `first` up to each side's end are all that the lists do not share. */
export interface OpenRange {
  first: number;
  ends: Pair<number>;
}

/** Most edits leave the items before and after them as they were. Nothing is shared unless the pages lie `inPlace`. */
export function sharedEnds(items: Pair<DisplayItem[]>, inPlace: boolean): OpenRange {
  const { original, candidate } = items;
  const most = inPlace ? Math.min(original.length, candidate.length) : 0;
  const isShared = (at: number): boolean => {
    const item = original.at(at) as DisplayItem;
    // We do not know all that shapes what a viewer makes up for an annotation, other than for a link.
    const isKnown = item.kind !== 'annotation' || item.context.annotation === 'Link';
    const other = candidate.at(at) as DisplayItem;
    return isKnown && (item === other || (sameButForClips(item, other) && areCutAlike(item, other)));
  };
  let [head, tail] = [0, 0];
  while (head < most && isShared(head)) head++;
  while (head + tail < most && isShared(-1 - tail)) tail++;
  return { first: head, ends: mapSides((side) => items[side].length - tail) };
}

/** What lies between the shared ends of two pages of one size. */
export function openItems(lists: Pair<DisplayList>): Pair<DisplayItem[]> {
  const items = mapSides((side) => lists[side].items);
  const { first, ends } = sharedEnds(items, true);
  return mapSides((side) => items[side].slice(first, ends[side]));
}

/** Cuts the glyphs that both sides share off the first and the last run that differ, as runs of their own. */
export function withSharedGlyphsApart(items: Pair<DisplayItem[]>): Pair<DisplayItem[]> {
  const { first, ends } = sharedEnds(items, true);
  const middle = mapSides((side) => items[side].slice(first, ends[side]));
  const before = cutShared(middle, 'start');
  const after = cutShared(middle, 'end');
  // Both sides get the same objects, which are then copied between threads once, and are quick to compare again.
  const heads = mapSides((side) => items[side].slice(0, first).concat(before[side]));
  const tails = mapSides((side) => [...after[side], ...items[side].slice(ends[side])]);
  return mapSides((side) => shared(heads, side).concat(middle[side], shared(tails, side)));
}

/** The runs that one text stands for know each other by one object, so each side keeps its own. */
function shared(items: Pair<DisplayItem[]>, side: Side): DisplayItem[] {
  return items[side].map((own, index) =>
    own.kind === 'glyphs' && own.actual ? own : (items.original[index] as DisplayItem),
  );
}

/** Shortens the run at one end of `items`, in place, and gives what it took. */
function cutShared(items: Pair<DisplayItem[]>, end: 'start' | 'end'): Pair<GlyphRun[]> {
  const places = mapSides((side) => (end === 'start' ? 0 : items[side].length - 1));
  const [a, b] = SIDES.map((side) => items[side][places[side]]);
  if (a?.kind !== 'glyphs' || b?.kind !== 'glyphs' || !sameStyle(a, b) || !areCutAlike(a, b)) return mapSides(() => []);
  const at = (run: GlyphRun, step: number): number => (end === 'start' ? step : run.glyphs.length - 1 - step);
  const isShared = (i: number, j: number): boolean =>
    a.places[2 * i] === b.places[2 * j] &&
    a.places[2 * i + 1] === b.places[2 * j + 1] &&
    sameGlyph(a.glyphs[i] as GlyphShape, b.glyphs[j] as GlyphShape);
  let count = 0;
  while (count < Math.min(a.glyphs.length, b.glyphs.length) - 1 && isShared(at(a, count), at(b, count))) count++;
  // Only whole lines are cut off, so that the words that differ stay in one run.
  const lineOf = (run: GlyphRun, step: number): number | undefined => run.places[2 * at(run, step) + 1];
  while (count > 0 && [a, b].some((run) => lineOf(run, count) === lineOf(run, count - 1))) count--;
  return mapSides((side) => {
    const run = side === 'original' ? a : b;
    if (count === 0) return [];
    const cut = end === 'start' ? count : run.glyphs.length - count;
    const [head, tail] = [sliceRun(run, 0, cut), sliceRun(run, cut)];
    items[side][places[side]] = end === 'start' ? tail : head;
    return [end === 'start' ? head : tail];
  });
}

/** A tool that stamps a page wraps it in a form, whose box then clips all of it and cuts nothing. */
function areCutAlike(a: DisplayItem, b: DisplayItem): boolean {
  if (sameData(a.context.clip, b.context.clip)) return true;
  return a.kind !== 'shading' && sameData(cuttingClips(a), cuttingClips(b));
}

function cuttingClips(item: DisplayItem): Shape[] {
  const bounds = grow(roughBounds(item, NOWHERE), CLIP_EDGE);
  const shapes: Shape[] = [];
  for (let { clip } = item.context; clip; clip = clip.outer) {
    const { box, isRectangle } = boundsOfShape(clip.shape);
    if (!isRectangle || !encloses(box, bounds)) shapes.push(clip.shape);
  }
  return shapes;
}
