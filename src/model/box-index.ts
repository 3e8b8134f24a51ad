import Flatbush from 'flatbush';
import type { Box } from './box.js';
import { bottomOf, overlaps, rightOf } from './box.js';

/** Finds the things whose boxes overlap a given one, without a search through all. */
export function indexBoxes<T>(things: T[], boxOfThing: (thing: T) => Box): (box: Box) => T[] {
  if (things.length === 0) return () => [];
  const boxes = things.map(boxOfThing);
  const tree = new Flatbush(things.length);
  for (const box of boxes) tree.add(box.x, box.y, rightOf(box), bottomOf(box));
  tree.finish();
  return (box) =>
    tree
      .search(box.x, box.y, rightOf(box), bottomOf(box), (index) => overlaps(boxes[index] as Box, box))
      .sort((a, b) => a - b)
      .map((index) => things[index] as T);
}

/** The test of whether a box overlaps any of these. */
export function overlapsAny(boxes: Box[]): (box: Box) => boolean {
  const find = indexBoxes(boxes, (box) => box);
  return (box) => find(box).length > 0;
}
