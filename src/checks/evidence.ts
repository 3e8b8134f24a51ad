import type { DisplayList, Shown } from '../document/display-list.js';
import type { Drawing, PageFacts } from '../document/document.js';
import type { PixelMasks } from '../masks/geometry.js';
import type { MaskedPage } from '../masks/masks.js';
import { type Answer, isUnknown, known } from '../model/answer.js';
import type { Box, Size } from '../model/box.js';
import { allowedDrift, MOST_DRIFT } from '../model/drift.js';
import type { FullScores } from '../model/report.js';
import { isPerceptual, type Settings } from '../model/settings.js';
import { both, mapSides, type Pair, SIDES, type Side } from '../model/sides.js';
import type { Word } from '../model/words.js';
import type { Difference } from '../pairing/items/difference.js';
import type { Link } from '../pairing/items/links.js';
import { type ListPairing, pairLists } from '../pairing/items/pair-lists.js';
import { pairMasked } from '../pairing/items/pair-masked.js';
import { tolerateMoves } from '../pairing/items/tolerated.js';
import type { TextComparison } from '../pairing/words.js';
import { NO_SHIFT } from '../raster/shift.js';
import type { PageFrames } from './pixels/overlay.js';
import type { Sample } from './pixels/probe.js';

/** What a document gave for one page. What was not needed is missing. */
export interface PageData {
  size: Size | null;
  /** At `--dpi`. */
  drawing?: Answer<Drawing>;
  /** At the resolution of the first look; often the same drawing. */
  look?: Answer<Drawing>;
  words?: Answer<Word[]>;
  facts?: Answer<PageFacts>;
}

/** All that is known of a pair of pages before their pixels are compared. */
export interface Evidence {
  pages: Pair<number>;
  data: Pair<PageData>;
  /** Those that the masks leave. */
  words: Pair<Word[]>;
  text: TextComparison;
  masks: PageMasks;
  /** Undefined unless both sides have a display list. */
  pairing?: ListPairing & {
    /** The lists hold all that bears on the pixels. */ complete: boolean;
  };
}

/** What masks take out of a pair of pages. */
export interface PageMasks extends PixelMasks, Omit<MaskedPage, 'words'> {
  /** Where `--ignore-text` hides pixels, so that they cannot prove that a changed word looks the same. */
  hidden: Box[];
  /** Masks other words of the same pages, such as those that only print. */
  apply?(words: Pair<Word[]>): MaskedPage;
  readAlike?(values: Pair<string>): boolean;
}

export interface ShownDifference extends Difference {
  /** Where it was seen, if that is known more closely than its boxes say. */
  seenAt: Box[];
}

/** What the pixels show. */
export interface Appearance {
  identical: boolean;
  scores: FullScores | null;
  /** The frames at `--dpi`, and those that were looked at. */
  scored: PageFrames;
  looked: PageFrames;
  /** The differences between the lists that show. */
  shown: ShownDifference[];
  /** Where the pages look different though the lists do not say why, in points. */
  unexplained: Box[];
  drifted: Link[];
  meetsSsim: boolean;
  /** Why a second look could not be taken. */
  unseen: string[];
  /** What the frames that were looked at hold in each box. */
  sample(boxes: Box[]): Promise<Sample[]>;
}

/** Pairs the display lists of two pages, if both have one. `offset` is how far `--align` found the candidate's to lie. */
export function pairPages(
  { data, text, masks }: Pick<Evidence, 'data' | 'text'> & { masks?: Pick<MaskedPage, 'text'> },
  settings: Settings,
  offset = NO_SHIFT,
  medium: keyof Shown = 'drawn',
): Evidence['pairing'] {
  const [lists, sizes] = [listsOf(data), both((side) => data[side].size)];
  if (!lists || !sizes) return undefined;
  // The other rules forgive no drift, so any may be what they fail.
  const tolerance = isPerceptual(settings) ? settings.tolerance : 0;
  const drift = allowedDrift(Math.min(tolerance, MOST_DRIFT.shape), sizes, offset !== NO_SHIFT);
  const complete =
    SIDES.every((side) => lists[side].gaps.length === 0) && lists.original.setting === lists.candidate.setting;
  const items = mapSides((side) => lists[side].items);
  const options = { drift, offset, sizes, medium, text };
  const pairing = pairLists(masks?.text?.items ?? items, options);
  const differences = [...pairing.differences, ...pairMasked(masks?.text?.excused ?? [], items, options)];
  if (tolerance <= MOST_DRIFT.shape) return { ...pairing, differences, complete };
  const wide = { drift: allowedDrift(tolerance, sizes, offset !== NO_SHIFT), offset };
  return { ...tolerateMoves({ ...pairing, differences }, wide), complete };
}

export function listsOf(data: Pair<PageData>): Pair<DisplayList> | undefined {
  return both((side) => known(data[side].facts)?.list);
}

/** Says of each side whose answer is unknown: "the original …: its reason". */
export function unknownsOf(answers: (side: Side) => unknown[], subject: (side: Side) => string): string[] {
  return SIDES.flatMap((side) => {
    const answer = answers(side).find(isUnknown);
    return answer ? `${subject(side)}: ${answer.unknown}` : [];
  });
}
