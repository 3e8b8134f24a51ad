import type { Drawing, PageFacts, PageWords } from '../document/document.js';
import type { PixelMasks } from '../masks/geometry.js';
import { type Answer, isUnknown } from '../model/answer.js';
import type { Box, Size } from '../model/box.js';
import type { AppliedMask, FullScores } from '../model/report.js';
import { type Pair, SIDES, type Side } from '../model/sides.js';
import type { TextComparison, WordMove } from '../pairing/words.js';
import type { PageFrames } from './pixels/overlay.js';

/** What a document gave for one page. What was not needed is missing. */
export interface PageData {
  size: Size | null;
  /** At `--dpi`. */
  drawing?: Answer<Drawing>;
  /** At the resolution of the first look; often the same drawing. */
  look?: Answer<Drawing>;
  words?: Answer<PageWords>;
  facts?: Answer<PageFacts>;
}

/** All that is known of a pair of pages before their pixels are compared. */
export interface Evidence {
  pages: Pair<number>;
  data: Pair<PageData>;
  text: TextComparison;
  masks: PageMasks;
}

/** What masks take out of a pair of pages. */
export interface PageMasks extends PixelMasks {
  applied: AppliedMask[];
  /** Where `--ignore-text` hides pixels, so that they cannot prove that a changed word looks the same. */
  hidden: Box[];
}

/** What the pixels show. */
export interface Appearance {
  identical: boolean;
  scores: FullScores | null;
  /** The frames at `--dpi`, and those that were looked at. */
  scored: PageFrames;
  looked: PageFrames;
  /** Where the pages look different, in points. */
  changed: Box[];
  /** The words that moved by more than the whole page did. */
  moves: WordMove[];
  meetsSsim: boolean;
  /** Why a second look could not be taken. */
  unseen: string[];
  /** Whether the original shows anything but its background in each box. */
  hasInk(boxes: Box[]): Promise<boolean[]>;
}

/** Says of each side whose answer is unknown: "the original …: its reason". */
export function unknownsOf(answers: (side: Side) => unknown[], subject: (side: Side) => string): string[] {
  return SIDES.flatMap((side) => {
    const answer = answers(side).find(isUnknown);
    return answer ? `${subject(side)}: ${answer.unknown}` : [];
  });
}
