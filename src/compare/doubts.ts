import { type Box, overlaps, translate } from '../model/box.js';
import { cluster } from '../model/clusters.js';
import type { Spot } from '../pixels/first-look.js';
import type { TextComparison } from '../text/changes.js';
import type { CloserLook } from './closer.js';

/** Doubts count as changed, without a second look, among spots of which this share is proven. */
const PROVEN_SHARE = 0.1;
/** In points. */
const NEIGHBOURING = 2;
/** From this many moved words on, a look at one of them is cheaper than a look at all. */
const MANY_MOVES = 30;
/** From this many proven spots on, changed words are taken at their word. */
const MANY_SPOTS = 20;

/** Decides every spot of the first look. Only on a page that has failed already does any count as changed unseen. */
export async function settleSpots(
  spots: Spot[],
  { moves, changes }: Pick<TextComparison, 'moves' | 'changes'>,
  look: (doubts: Box[]) => Promise<CloserLook>,
): Promise<CloserLook> {
  const moved = moves.flatMap(({ box, by }) => [box, translate(box, by)]);
  const proven = new Set(spots.filter((spot) => spot.proven));
  if (proven.size === 0 && moves.length >= MANY_MOVES) {
    const sample = spots.filter((spot) => overlaps(spot.box, moved[0] as Box));
    if ((await look(sample.map(({ box }) => box))).changed.length > 0) for (const spot of sample) proven.add(spot);
  }
  if (proven.size > 0 && proven.size < spots.length) {
    const rewritten = proven.size >= MANY_SPOTS && changes.some(({ original, candidate }) => original && candidate);
    const words = rewritten ? moved.concat(changes.map(({ box }) => box)) : moved;
    for (const { box, members } of cluster(spots, NEIGHBOURING)) {
      const mostlyProven = members.filter((spot) => proven.has(spot)).length >= PROVEN_SHARE * members.length;
      if (mostlyProven || words.some((word) => overlaps(word, box))) for (const spot of members) proven.add(spot);
    }
  }
  const { changed, failure } = await look(spots.filter((spot) => !proven.has(spot)).map(({ box }) => box));
  return { changed: [...proven].map(({ box }) => box).concat(changed), failure };
}
