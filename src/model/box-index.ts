import Flatbush from 'flatbush';
import { type Box, bottomOf, overlaps, rightOf } from './box.js';

/** The test of whether a box overlaps any of these, without a search through all. */
export function overlapsAny(boxes: Box[]): (box: Box) => boolean {
  if (boxes.length === 0) return () => false;
  const tree = new Flatbush(boxes.length);
  for (const box of boxes) tree.add(box.x, box.y, rightOf(box), bottomOf(box));
  tree.finish();
  return (box) => tree.search(box.x, box.y, rightOf(box), bottomOf(box)).some((at) => overlaps(boxes[at] as Box, box));
}
