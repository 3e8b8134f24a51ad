import { groupBy } from '../model/groups.js';
import { countShared, hashRun, mix } from '../text/hashes.js';
import { hasFewWords, type Profile } from './profiles.js';
import { likenessOfLooks, roughDistance } from './thumbnail.js';

/** A page is looked up by this many of its pairs of words. */
const SKETCH = 32;
/** A pair of words that more pages have is part of a template. */
const COMMON = 8;
/** How many pages are examined as a page's partner. */
const SHORTLIST = 4;
/** How many pages away the partner of an edited scan is looked for. */
const SCAN_REACH = 500;

const phrases = new WeakMap<Profile, Int32Array>();

/** Equal for pages that nothing in their profiles tells apart. */
export function identityOf({ wording, thumbnail }: Profile): number {
  return mix(wording, thumbnail?.hash ?? 0);
}

/** From 0, for pages that have nothing in common, to 1. */
export function likeness(a: Profile, b: Profile): number {
  if (identityOf(a) === identityOf(b)) return 1;
  const [p, q] = [phrasesOf(a), phrasesOf(b)];
  const words = a.wording === b.wording ? 1 : (2 * countShared(p, q)) / (p.length + q.length);
  if (!a.thumbnail || !b.thumbnail) return words;
  const looks = likenessOfLooks(a.thumbnail, b.thumbnail);
  if (p.length === 0 || q.length === 0) return 0.99 * looks;
  const weight = hasFewWords(a) || hasFewWords(b) ? 0.7 : 0.1;
  return 0.99 * (weight * looks + (1 - weight) * words);
}

/** Indexes pages. The result finds the few of them that are likeliest to be a given page's partner. */
export function shortlister(pages: Profile[]): (profile: Profile) => Profile[] {
  const entries = pages.flatMap((profile) => sketchOf(profile).map((phrase) => ({ phrase, profile })));
  const index = groupBy(entries, ({ phrase }) => phrase);
  const drawn = groupBy(
    pages.filter(({ thumbnail }) => thumbnail),
    ({ page }) => Math.floor(page / SCAN_REACH),
  );
  return (profile) => {
    const hits = sketchOf(profile).flatMap((phrase) => {
      const found = index.get(phrase) ?? [];
      return found.length > COMMON ? [] : found;
    });
    const votes = groupBy(hits, (hit) => hit.profile);
    const byWords = best([...votes.keys()], (other) => -(votes.get(other)?.length ?? 0));
    const { thumbnail, page } = profile;
    if (!thumbnail) return byWords;
    const near = [-1, 0, 1].flatMap((step) => drawn.get(Math.floor(page / SCAN_REACH) + step) ?? []);
    return [...new Set([...byWords, ...best(near, (other) => roughDistance(thumbnail, other.thumbnail ?? thumbnail))])];
  };
}

function best(pages: Profile[], costOf: (profile: Profile) => number): Profile[] {
  const kept: { profile: Profile; cost: number }[] = [];
  for (const profile of pages) {
    const cost = costOf(profile);
    if (cost >= (kept[SHORTLIST - 1]?.cost ?? Infinity)) continue;
    kept.push({ profile, cost });
    kept.sort((a, b) => a.cost - b.cost).splice(SHORTLIST);
  }
  return kept.map(({ profile }) => profile);
}

/** The lowest hashes are a sample that does not depend on where the text stands. */
function sketchOf(profile: Profile): number[] {
  return [...new Set(phrasesOf(profile).subarray(0, SKETCH))];
}

/** The hashes of each word with the next, sorted. */
function phrasesOf(profile: Profile): Int32Array {
  const { hashes } = profile;
  const known =
    phrases.get(profile) ?? hashes.map((_, index) => hashRun(hashes, index, Math.min(2, hashes.length - index))).sort();
  phrases.set(profile, known);
  return known;
}
