import Flatbush from 'flatbush';
import { type Box, bottomOf, overlaps, rightOf } from './box.js';

/** Below this many, trying each is quicker than building a tree. */
const FEW = 16;

/** Finds, in their order, the things whose boxes overlap a given one, without a search through all. */
export function indexBoxes<T>(things: T[], boxOfThing: (thing: T) => Box): (box: Box) => T[] {
  const boxes = things.map(boxOfThing);
  if (things.length < FEW) return (box) => things.filter((_, index) => overlaps(boxes[index] as Box, box));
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
