import type { Comparison } from '../comparison.js';
import { groupBy } from '../model/groups.js';
import type { DocumentTextChange, PagePair, TextChange } from '../model/report.js';
import { mapSides, type Pair, SIDES } from '../model/sides.js';
import { markMoves, pairByContent } from './by-content.js';
import { pairBySource } from './by-source.js';
import { Pairing } from './page-pairs.js';
import { profilePages } from './profiles.js';
import { findReflow, type Reflow } from './reflow/reflow.js';

export interface PlannedPair extends PagePair {
  /** Amid reflowed text: the changes that are this page's own. */
  edits?: TextChange[];
}

/** `--match-pages`. It only chooses what is compared with what; the pairs are then judged like any others. */
export async function matchPages(
  comparison: Comparison,
): Promise<{ pairs: PlannedPair[]; changes: DocumentTextChange[] }> {
  const pairing = new Pairing(mapSides((side) => comparison.documents[side].pages.length));
  await pairBySource(pairing, comparison);
  const listed = await profilePages(
    mapSides((side) => pairing.free(side)),
    comparison,
  );
  const profiles = mapSides((side) => new Map(listed[side].map((profile) => [profile.page, profile])));
  pairByContent(pairing, profiles);
  const reflow = await findReflow(pairing, profiles, comparison);
  for (const group of reflow.groups) pairInTurn(pairing, group);
  markMoves(pairing);
  return { pairs: markReflow(inReadingOrder(pairing), reflow), changes: reflow.changes };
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

function markReflow(pairs: PagePair[], { groups, changes }: Reflow): PlannedPair[] {
  const flowing = mapSides((side) => new Set<number | null>(groups.flatMap((group) => group[side])));
  const byPage = groupBy(changes, homeOf);
  return pairs.map((pair) => {
    if (!SIDES.some((side) => flowing[side].has(pair[`${side}_page`]))) return pair;
    const edits = SIDES.flatMap((side) => byPage.get(`${side} ${pair[`${side}_page`]}`) ?? []);
    return {
      ...pair,
      pairing: edits.length === 0 && pair.pairing !== 'moved' ? 'reflowed' : pair.pairing,
      edits: edits.map(({ original, candidate, box }) => ({ original, candidate, box, fails: true })),
    };
  });
}

/** The page that its box is on. */
function homeOf(change: DocumentTextChange): string {
  return change.candidate_page === null ? `original ${change.original_page}` : `candidate ${change.candidate_page}`;
}
