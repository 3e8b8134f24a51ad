import { POINTS_PER_INCH, type Size } from '../../model/box.js';
import { groupBy } from '../../model/groups.js';
import { awaitSides, mapSides, type Pair, SIDES, type Side } from '../../model/sides.js';
import type { Word } from '../../model/words.js';
import { pixelTask } from '../../pixels/offload.js';
import { isBlank, type Thumbnail } from '../../pixels/thumbnail.js';
import { discard, drawPages } from '../../poppler/frames.js';
import { digestPage, type PageDigest } from '../../text/pages/digest.js';
import { hashBag } from '../../text/pages/sequence.js';
import type { Comparison } from '../comparison.js';
import { consecutive, readPages } from '../read-pages.js';

/** A page with fewer words may be a scan with a stamp, or a picture with a caption. */
const FEW_WORDS = 12;
const THUMBNAIL_PIXELS = 320;

/** What is kept of a page in order to find its partner. */
export interface Profile {
  page: number;
  digest: PageDigest;
  /** Equal for pages with the same words, in whatever order. */
  wording: number;
  /** Only where the words do not tell the page from others. */
  thumbnail?: Thumbnail;
}

export async function profilePages(pages: Pair<number[]>, comparison: Comparison): Promise<Pair<Profile[]>> {
  const profiles = await awaitSides(async (side) => {
    const own: Profile[] = [];
    for await (const { page, words } of readMasked(side, pages[side], comparison)) {
      const digest = digestPage(words, page);
      own.push({ page, digest, wording: hashBag(digest.hashes) });
    }
    return own;
  });
  const alike = mapSides((side) => groupBy(profiles[side], ({ wording }) => wording));
  const copies = (profile: Profile): number[] => SIDES.map((side) => alike[side].get(profile.wording)?.length ?? 0);
  const draw = (wanted: (profile: Profile, side: Side) => boolean): Promise<unknown> =>
    awaitSides((side) => {
      const missing = profiles[side].filter((profile) => !profile.thumbnail && wanted(profile, side));
      return addThumbnails(side, missing, comparison);
    });
  await draw((profile) => hasFewWords(profile) || Math.max(...copies(profile)) > 1);
  // A scan or a page of outlined text may stand for a page that has words on the other side.
  const hasScans = mapSides((side) =>
    profiles[side].some(
      (each) => each.thumbnail && !isBlank(each.thumbnail) && hasFewWords(each) && !isTwin(each, side),
    ),
  );
  await draw((profile, side) => hasScans[otherSide(side)] && copies(profile).includes(0));
  return profiles;

  function isTwin(profile: Profile, side: Side): boolean {
    const others = alike[otherSide(side)].get(profile.wording) ?? [];
    return others.some(({ thumbnail }) => thumbnail?.hash === profile.thumbnail?.hash);
  }
}

/** The words of pages, less what the masks take out. */
export async function* readMasked(
  side: Side,
  pages: number[],
  comparison: Comparison,
): AsyncGenerator<{ page: number; words: Word[] }> {
  for await (const { page, words } of readPages(side, pages, comparison))
    yield { page, words: comparison.masks?.strip(words ?? [], page) ?? words ?? [] };
}

export function hasFewWords({ digest }: Profile): boolean {
  return digest.hashes.length < FEW_WORDS;
}

/** A page that cannot be drawn goes without; it is reported when it is judged. */
async function addThumbnails(side: Side, profiles: Profile[], comparison: Comparison): Promise<void> {
  const { documents, settings, workspace, masks } = comparison;
  const dpiOf = ({ page }: Profile): number => {
    const { width, height } = documents[side].pages[page - 1] as Size;
    return Math.max(1, Math.round((THUMBNAIL_PIXELS * POINTS_PER_INCH) / Math.max(width, height, POINTS_PER_INCH)));
  };
  for (const [dpi, sized] of groupBy(profiles, dpiOf)) {
    const options = { dpi, format: 'ppm', timeoutSeconds: settings.timeout } as const;
    let next = 0;
    for (const { first, count } of consecutive(sized.map(({ page }) => page))) {
      const drawings = await drawPages(documents[side], first, count, options, workspace);
      for (const { frame } of drawings) {
        const profile = sized[next++] as Profile;
        if (frame)
          profile.thumbnail = await pixelTask(
            workspace,
            'makeThumbnail',
            frame,
            dpi,
            masks?.boxesAt(profile.page) ?? [],
          );
      }
      discard(drawings);
    }
  }
}

export function otherSide(side: Side): Side {
  return side === 'original' ? 'candidate' : 'original';
}
