import type { Comparison } from '../comparison.js';
import { discard } from '../document/frame-files.js';
import { consecutive } from '../document/read-words.js';
import { isUnknown } from '../model/answer.js';
import { type Box, grow, POINTS_PER_INCH, type Size } from '../model/box.js';
import { groupBy } from '../model/groups.js';
import { awaitSides, mapSides, otherSide, type Pair, SIDES, type Side } from '../model/sides.js';
import { hashBag, hashText } from '../text/hashes.js';
import { readTexts } from './page-texts.js';
import { isBlank, makeThumbnail, type Thumbnail } from './thumbnail.js';

/** A page with fewer words may be a scan with a stamp, or a picture with a caption. */
const FEW_WORDS = 12;
const THUMBNAIL_PIXELS = 320;

/** What is kept of a page in order to find its partner. */
export interface Profile {
  page: number;
  /** Of its words. */
  hashes: Int32Array;
  /** Equal for pages with the same words, in whatever order. */
  wording: number;
  masked: Box[];
  /** Only where the words do not tell the page from others. */
  thumbnail?: Thumbnail;
}

export async function profilePages(pages: Pair<number[]>, comparison: Comparison): Promise<Pair<Profile[]>> {
  const texts = await readTexts(pages, comparison);
  const profiles = mapSides((side) =>
    texts[side].map(({ page, words, masked }): Profile => {
      const hashes = Int32Array.from(words, ({ text }) => hashText(text));
      return { page, hashes, wording: hashBag(hashes), masked: masked.map((box) => grow(box, 1)) };
    }),
  );
  const worded = mapSides((side) => groupBy(profiles[side], ({ wording }) => wording));
  const alike = (profile: Profile, side: Side): Profile[] => worded[side].get(profile.wording) ?? [];
  const draw = (wanted: (profile: Profile, side: Side) => boolean): Promise<unknown> =>
    awaitSides((side) => {
      const missing = profiles[side].filter((profile) => !profile.thumbnail && wanted(profile, side));
      return addThumbnails(side, missing, comparison);
    });
  await draw((profile) => hasFewWords(profile) || SIDES.some((side) => alike(profile, side).length > 1));

  // A scan or a page of outlined text may stand for a page that has words on the other side.
  const hasScans = mapSides((side) => {
    const twins = new Set(profiles[otherSide(side)].map(({ thumbnail }) => thumbnail?.hash));
    return profiles[side]
      .filter(hasFewWords)
      .some(({ thumbnail }) => thumbnail && !isBlank(thumbnail) && !twins.has(thumbnail.hash));
  });
  await draw((profile, side) => hasScans[otherSide(side)] && alike(profile, otherSide(side)).length === 0);
  return profiles;
}

export function hasFewWords({ hashes }: Profile): boolean {
  return hashes.length < FEW_WORDS;
}

/** A page that cannot be drawn goes without; it is reported when it is judged. */
async function addThumbnails(side: Side, profiles: Profile[], comparison: Comparison): Promise<void> {
  const { documents, workspace } = comparison;
  const dpiOf = ({ page }: Profile): number => {
    const { width, height } = documents[side].pages[page - 1] as Size;
    return Math.max(1, Math.round((THUMBNAIL_PIXELS * POINTS_PER_INCH) / Math.max(width, height, POINTS_PER_INCH)));
  };
  for (const [dpi, sized] of groupBy(profiles, dpiOf)) {
    let next = 0;
    for (const { first, count } of consecutive(sized.map(({ page }) => page))) {
      const drawings = await documents[side].draw(first, count, { dpi, format: 'ppm' });
      for (const drawing of drawings) {
        const profile = sized[next++] as Profile;
        if (!isUnknown(drawing)) profile.thumbnail = await makeThumbnail(workspace, drawing.frame, dpi, profile.masked);
      }
      discard(drawings);
    }
  }
}
