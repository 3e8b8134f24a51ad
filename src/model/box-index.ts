import Flatbush from 'flatbush';
import { type Box, bottomOf, overlaps, rightOf } from './box.js';

/** For so few things, or so few questions, trying each is quicker than building a tree. */
const FEW = 16;

/** Finds, in their order, the things whose boxes overlap a given one, without a search through all. Many are never asked. */
export function indexBoxes<T>(things: T[], boxOfThing: (thing: T) => Box): (box: Box) => T[] {
  let known: Box[] | undefined;
  let tree: Flatbush | undefined;
  let asked = 0;
  return (box) => {
    known ??= things.map(boxOfThing);
    const boxes = known;
    if (things.length < FEW || asked++ < FEW) return things.filter((_, index) => overlaps(boxes[index] as Box, box));
    tree ??= treeOf(boxes);
    const found = tree.search(box.x, box.y, rightOf(box), bottomOf(box), (index) => overlaps(boxes[index] as Box, box));
    if (found.length > 1) found.sort((a, b) => a - b);
    return found.map((index) => things[index] as T);
  };
}

/** The test of whether a box overlaps any of these. */
export function overlapsAny(boxes: Box[]): (box: Box) => boolean {
  const find = indexBoxes(boxes, (box) => box);
  return (box) => find(box).length > 0;
}

function treeOf(boxes: Box[]): Flatbush {
  const tree = new Flatbush(boxes.length);
  for (const box of boxes) tree.add(box.x, box.y, rightOf(box), bottomOf(box));
  tree.finish();
  return tree;
}
