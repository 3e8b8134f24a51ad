// Lists are copied between threads. A glyph's outline is far larger than its use, so each shape is sent only once.
// Plain arrays are copied number by number, so the glyphs of all runs travel in two typed ones.

import type { DisplayItem, DisplayList, GlyphRun, GlyphShape } from '../../display-list.js';
import { glyphRun, type RunStyle } from '../../glyph-run.js';

export interface PackedLists {
  /** Their items are indices, since two lists may share most of them. */
  lists: (Omit<DisplayList, 'items'> & { items: number[] })[];
  items: (Exclude<DisplayItem, GlyphRun> | (RunStyle & { count: number }))[];
  glyphs: Uint32Array;
  places: Float64Array;
  /** The shapes that no earlier list had. */
  shapes: GlyphShape[];
  /** The number of the first of them. It starts again if the sender was replaced. */
  firstShape: number;
}

/** Makes the sender's side. All that it packs must be unpacked, in the same order. */
export function listPacker(): (lists: DisplayList[]) => PackedLists {
  const numbers = new WeakMap<GlyphShape, number>();
  const alike = new Map<string, number>();
  const unsent: GlyphShape[] = [];
  const numberOf = (shape: GlyphShape): number => {
    const key = JSON.stringify([shape.id, shape.text, shape.advance, shape.placed, shape.substitute]);
    if (!alike.has(key)) {
      unsent.push({ ...shape });
      alike.set(key, alike.size);
    }
    numbers.set(shape, alike.get(key) as number);
    return alike.get(key) as number;
  };
  const packGlyphs = (shapes: GlyphShape[], target: Uint32Array, start: number): void => {
    for (let at = 0; at < shapes.length; at++)
      target[start + at] = numbers.get(shapes[at] as GlyphShape) ?? numberOf(shapes[at] as GlyphShape);
  };
  return (lists) => {
    const distinct = [...new Set(lists.flatMap(({ items }) => items))];
    const indices = new Map(distinct.map((item, index) => [item, index]));
    const total = distinct.reduce((sum, item) => sum + (item.kind === 'glyphs' ? item.glyphs.length : 0), 0);
    const [glyphs, places] = [new Uint32Array(total), new Float64Array(2 * total)];
    let start = 0;
    const items = distinct.map((item) => {
      if (item.kind !== 'glyphs') return item;
      const { glyphs: own, places: ownPlaces, ...style } = item;
      packGlyphs(own, glyphs, start);
      places.set(ownPlaces, 2 * start);
      start += own.length;
      return { ...style, count: own.length };
    });
    const shapes = unsent.splice(0);
    return {
      lists: lists.map((list) => ({ ...list, items: list.items.map((item) => indices.get(item) as number) })),
      items,
      glyphs,
      places,
      shapes,
      firstShape: alike.size - shapes.length,
    };
  };
}

/** Makes the receiver's side. Glyphs that are alike are then one object, in all pages and files. */
export function listUnpacker(): (packed: PackedLists) => DisplayList[] {
  const known: GlyphShape[] = [];
  return (packed) => {
    for (const [index, shape] of packed.shapes.entries()) known[packed.firstShape + index] = shape;
    let start = 0;
    const items = packed.items.map((item) => {
      if (item.kind !== 'glyphs') return item;
      const run = glyphRun(item, [], []);
      unpackGlyphs(run, packed, known, start, item.count);
      start += item.count;
      return run;
    });
    return packed.lists.map((list) => ({ ...list, items: list.items.map((index) => items[index] as DisplayItem) }));
  };
}

function unpackGlyphs(run: GlyphRun, packed: PackedLists, known: GlyphShape[], start: number, count: number): void {
  for (let at = start; at < start + count; at++) {
    run.glyphs.push(known[packed.glyphs[at] as number] as GlyphShape);
    run.places.push(packed.places[2 * at] as number, packed.places[2 * at + 1] as number);
  }
}
