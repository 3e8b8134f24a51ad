import { groupBy } from '../model/groups.js';
import { longestInOrder } from '../model/order.js';
import { mapSides, otherSide, type Pair, SIDES } from '../model/sides.js';
import { pairInOrder } from './in-order.js';
import { identityOf, likeness, shortlister } from './likeness.js';
import type { Pairing } from './page-pairs.js';
import type { Profile } from './profiles.js';

/** The likeness that pairs two pages wherever they are, and that which is enough in the right place. */
const ALIKE = { anywhere: 0.6, inPlace: 0.25 };
/** A page's partner is certain when it is at most this share as unlike it as the next best is. */
const CLEAR_LEAD = 0.6;
/** So small a difference in likeness is no lead: it may be noise. */
const NOISE = 0.02;

/** Pairs the pages that are still free, from the surest evidence to the least. */
export function pairByContent(pairing: Pairing, profiles: Pair<Map<number, Profile>>): void {
  const profilesOf = (pages: Pair<number[]>): Pair<Profile[]> =>
    mapSides((side) => pages[side].flatMap((page) => profiles[side].get(page) ?? []));
  const free = (): Pair<Profile[]> => profilesOf(mapSides((side) => pairing.free(side)));
  const link = (pairs: Pair<Profile>[]): void => {
    for (const pair of pairs) pairing.link(mapSides((side) => pair[side].page));
  };
  const fillGaps = (worth: (original: Profile, candidate: Profile) => number): void => {
    markMoves(pairing);
    const gaps = pairing.between(pairing.inOrder(), (side, page) => pairing.isFree(side, page));
    for (const gap of gaps) link(pairInOrder(profilesOf(gap), worth));
  };

  link(twins(free(), 1));
  link(clearFavourites(free()));
  fillGaps((original, candidate) => likeness(original, candidate) - ALIKE.inPlace);
  link(twins(free(), Infinity));
  link(clearFavourites(free()));
  // A page that stands where another stood is compared with it: its words may mislead, and it may yet look the same.
  fillGaps((original, candidate) => likeness(original, candidate) + 1);
}

/** As few pages as possible count as moved. */
export function markMoves(pairing: Pairing): void {
  const links = pairing.links();
  const stayed = new Set(longestInOrder(links, ({ candidate }) => candidate));
  pairing.moved.clear();
  for (const link of links) if (!stayed.has(link)) pairing.moved.add(link.original);
}

/** Pairs equal pages of which neither side has more than `most`. */
function twins(profiles: Pair<Profile[]>, most: number): Pair<Profile>[] {
  const groups = mapSides((side) => groupBy(profiles[side], identityOf));
  return [...groups.original].flatMap(([identity, originals]) => {
    const candidates = groups.candidate.get(identity) ?? [];
    if (Math.max(originals.length, candidates.length) > most) return [];
    return candidates
      .slice(0, originals.length)
      .map((candidate, index) => ({ original: originals[index] as Profile, candidate }));
  });
}

/** Pairs pages that are each other's best match by a clear lead. */
function clearFavourites(profiles: Pair<Profile[]>): Pair<Profile>[] {
  if (SIDES.some((side) => profiles[side].length === 0)) return [];
  const favourites = mapSides((side) => {
    const shortlist = shortlister(profiles[otherSide(side)]);
    return new Map(profiles[side].map((profile) => [profile, favouriteOf(profile, shortlist(profile))]));
  });
  return [...favourites.original].flatMap(([original, candidate]) =>
    candidate && favourites.candidate.get(candidate) === original ? { original, candidate } : [],
  );
}

function favouriteOf(profile: Profile, others: Profile[]): Profile | undefined {
  const [first, second] = others
    .map((other) => ({ other, unlike: 1 - likeness(profile, other) }))
    .sort((a, b) => a.unlike - b.unlike);
  const leads =
    first && first.unlike <= 1 - ALIKE.anywhere && first.unlike + NOISE < CLEAR_LEAD * (second?.unlike ?? 1);
  return leads ? first.other : undefined;
}
