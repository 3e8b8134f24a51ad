// Lists are copied between threads. A glyph's outline is far larger than its use, so each shape is sent only once.

import type { DisplayItem, DisplayList, GlyphRun, GlyphShape } from '../../display-list.js';

type PackedRun = Omit<GlyphRun, 'glyphs'> & { glyphs: number[] };

export interface PackedList extends Omit<DisplayList, 'items'> {
  items: (Exclude<DisplayItem, GlyphRun> | PackedRun)[];
  /** The shapes that no earlier list had. */
  shapes: GlyphShape[];
  /** The number of the first of them. It starts again if the sender was replaced. */
  firstShape: number;
}

/** Makes the sender's side. Every list that it packs must be unpacked, in the same order. */
export function listPacker(): (list: DisplayList) => PackedList {
  const numbers = new WeakMap<GlyphShape, number>();
  const alike = new Map<string, number>();
  const unsent: GlyphShape[] = [];
  return (list) => {
    const numberOf = (shape: GlyphShape): number => {
      const key = JSON.stringify([shape.id, shape.text, shape.advance, shape.placed, shape.substitute]);
      if (!alike.has(key)) {
        unsent.push({ ...shape });
        alike.set(key, alike.size);
      }
      numbers.set(shape, alike.get(key) as number);
      return alike.get(key) as number;
    };
    const items = list.items.map((item) =>
      item.kind === 'glyphs'
        ? { ...item, glyphs: item.glyphs.map((shape) => numbers.get(shape) ?? numberOf(shape)) }
        : item,
    );
    const shapes = unsent.splice(0);
    return { ...list, items, shapes, firstShape: alike.size - shapes.length };
  };
}

/** Makes the receiver's side. Glyphs that are alike are then one object, in all pages and files. */
export function listUnpacker(): (packed: PackedList) => DisplayList {
  const known: GlyphShape[] = [];
  return ({ shapes, firstShape, items, ...rest }) => {
    for (const [index, shape] of shapes.entries()) known[firstShape + index] = shape;
    const unpack = (run: PackedRun): GlyphRun => ({
      ...run,
      glyphs: run.glyphs.map((number) => known[number] as GlyphShape),
    });
    return { ...rest, items: items.map((item) => (item.kind === 'glyphs' ? unpack(item) : item)) };
  };
}
