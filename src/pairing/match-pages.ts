import type { Comparison } from '../comparison.js';
import { groupBy } from '../model/groups.js';
import type { PagePair } from '../model/report.js';
import { mapSides, type Pair, SIDES } from '../model/sides.js';
import { markMoves, pairByContent } from './by-content.js';
import { pairBySource } from './by-source.js';
import { Pairing } from './page-pairs.js';
import { profilePages } from './profiles.js';
import { type Flow, readFlow } from './reflow/flow.js';

/** `--match-pages`. It only chooses what is compared with what; the pairs are then judged like any others. */
export async function matchPages(comparison: Comparison): Promise<{ pairs: PagePair[]; flow: Flow | undefined }> {
  const pairing = new Pairing(mapSides((side) => comparison.documents[side].pages.length));
  await pairBySource(pairing, comparison);
  const listed = await profilePages(
    mapSides((side) => pairing.free(side)),
    comparison,
  );
  const profiles = mapSides((side) => new Map(listed[side].map((profile) => [profile.page, profile])));
  pairByContent(pairing, profiles);
  const flow = await readFlow(
    pairing,
    ({ original }) => !profiles.original.has(original),
    (side, page) => !pairing.hasMoved(side, page),
    comparison,
  );
  for (const group of flow?.groups ?? []) pairInTurn(pairing, group);
  markMoves(pairing);
  return { pairs: inReadingOrder(pairing), flow };
}

/** Reflowed pages have no partner of their own, so the first goes with the first, and any that are over come last. */
function pairInTurn(pairing: Pairing, group: Pair<number[]>): void {
  const spanned = mapSides((side) => {
    const [first = 0, last = first] = [group[side][0], group[side].at(-1)];
    const members = new Set(group[side]);
    const stays = (page: number): boolean => members.has(page) || !pairing.hasMoved(side, page);
    return Array.from({ length: last - first + 1 }, (_, step) => first + step).filter(stays);
  });
  for (const side of SIDES) for (const page of spanned[side]) pairing.unlink(side, page);
  for (const [index, original] of spanned.original.entries()) {
    const candidate = spanned.candidate[index];
    if (candidate !== undefined) pairing.link({ original, candidate });
  }
}

/** The original's order, with each new page after the page that it follows in the candidate. */
function inReadingOrder(pairing: Pairing): PagePair[] {
  const { partners, moved } = pairing;
  let follows = 0;
  const inserted = pairing.pages('candidate').flatMap((page) => {
    const original = partners.candidate.get(page);
    if (original !== undefined && !moved.has(original)) follows = original;
    return original === undefined ? { page, follows } : [];
  });
  const after = groupBy(inserted, (each) => each.follows);
  const insertedAfter = (original: number): PagePair[] =>
    (after.get(original) ?? []).map(({ page }) => ({ original_page: null, candidate_page: page, pairing: 'inserted' }));
  return insertedAfter(0).concat(
    pairing.pages('original').flatMap((page): PagePair[] => {
      const candidate = partners.original.get(page) ?? null;
      const kind = candidate === null ? 'removed' : moved.has(page) ? 'moved' : 'paired';
      return [{ original_page: page, candidate_page: candidate, pairing: kind }, ...insertedAfter(page)];
    }),
  );
}
