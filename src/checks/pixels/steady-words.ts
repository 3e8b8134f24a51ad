import { type Box, bottomOf, grow, overlaps, rightOf, union } from '../../model/box.js';
import type { TextComparison } from '../../pairing/words.js';

/** In points. Words this near each other share the cells of the first look, and so one box. */
const SPACE = 2;

/** The boxes of the words that are known to have stayed within the tolerance, and of all others. */
export function sortWords({ kept, changes }: TextComparison, tolerance: number): { steady: Box[]; unsteady: Box[] } {
  const steady: Box[] = [];
  const unsteady = changes.map(({ box }) => box);
  kept.forEach(({ original: { box: from }, candidate: { box: to } }) => {
    const across = Math.max(Math.abs(to.x - from.x), Math.abs(rightOf(to) - rightOf(from)));
    const down = Math.max(Math.abs(to.y - from.y), Math.abs(bottomOf(to) - bottomOf(from)));
    // Accents and descenders reach a little beyond a word's box.
    if (Math.max(across, down) <= tolerance) addToLine(steady, grow(from, 1, from.height / 4));
    else unsteady.push(from, to);
  });
  return { steady, unsteady };
}

function addToLine(boxes: Box[], box: Box): void {
  const last = boxes.at(-1);
  const isLevel = last && Math.abs(last.y - box.y) + Math.abs(last.height - box.height) < 1e-6;
  if (isLevel && overlaps(grow(last, SPACE, 0), box)) boxes[boxes.length - 1] = union(last, box);
  else boxes.push(box);
}
