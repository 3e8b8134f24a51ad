import { type Box, boundsOf, overlaps } from '../../model/box.js';
import { overlapsAny } from '../../model/box-index.js';
import { cluster } from '../../model/clusters.js';
import { distanceOf, isReplacement, placesOf, type TextComparison, type WordMove } from '../../pairing/words.js';
import type { Spot } from './first-look.js';
import type { SecondLook } from './second-look/second-look.js';

/** Spots count as changed, without a second look, among spots of which this share is proven. */
const PROVEN_SHARE = 0.1;
/** In points. */
const NEIGHBOURING = 2;
/** From this many displaced words on, a look at one of them is cheaper than a look at all. */
const MANY_MOVES = 30;
/** From this many proven spots on, changed words are taken at their word. */
const MANY_SPOTS = 20;

type Look = (unproven: Box[]) => Promise<SecondLook>;

interface Settled extends SecondLook {
  /** The words that moved: plainly, or by little but visibly. */
  moves: WordMove[];
}

/** Decides every spot of the first look. Only on a page that has failed already does any count as changed unseen. */
export async function settleSpots(
  spots: Spot[],
  { moves, displaced, kept, changes }: TextComparison,
  look: Look,
): Promise<Settled> {
  const proven = new Set(spots.filter((spot) => spot.proven));
  const shown = displaced.length >= MANY_MOVES ? await spotsOfDisplacement(spots, displaced, look) : [];
  for (const spot of shown) proven.add(spot);
  const visible = shown.length > 0 ? displaced : moves;
  if (proven.size > 0 && proven.size < spots.length) {
    const places = visible.flatMap(placesOf);
    // When most of the words have moved, so have the rules and pictures between them.
    const moved = shown.length > 0 && 2 * displaced.length > kept ? [boundsOf(places)] : places;
    const rewritten = proven.size >= MANY_SPOTS && changes.some(isReplacement);
    const touchesWords = overlapsAny(rewritten ? moved.concat(changes.map(({ box }) => box)) : moved);
    for (const { box, members } of cluster(spots, NEIGHBOURING)) {
      const mostlyProven = members.filter((spot) => proven.has(spot)).length >= PROVEN_SHARE * members.length;
      if (mostlyProven || touchesWords(box)) for (const spot of members) proven.add(spot);
    }
  }
  const { changed, unseen } = await look(spots.filter((spot) => !proven.has(spot)).map(({ box }) => box));
  return { changed: [...proven].map(({ box }) => box).concat(changed), unseen, moves: visible };
}

/** Spots that prove that a word's displacement shows. Unless the first look has one, the farthest word is looked at. */
async function spotsOfDisplacement(spots: Spot[], displaced: WordMove[], look: Look): Promise<Spot[]> {
  const isDisplaced = overlapsAny(displaced.map(({ box }) => box));
  const known = spots.find((spot) => spot.proven && isDisplaced(spot.box));
  if (known) return [known];
  const farthest = displaced.reduce((most, word) => (distanceOf(word) > distanceOf(most) ? word : most));
  const sample = spots.filter((spot) => overlaps(spot.box, farthest.box));
  return (await look(sample.map(({ box }) => box))).changed.length > 0 ? sample : [];
}
