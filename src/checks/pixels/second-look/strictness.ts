import { type Box, grow } from '../../../model/box.js';
import { overlapsAny } from '../../../model/box-index.js';
import { cluster } from '../../../model/clusters.js';
import { isReplacement, type TextComparison, type WordChange } from '../../../pairing/words.js';
import type { Strictness } from './slice.js';

/** Whole lines of other characters come from another Unicode map, and are no reason to look harder. */
const FEW_LETTERS = 40;
/** Below these heights, in points, the slack for outlined words could hide a changed digit or stroke. */
const FINE_PRINT = { letters: 8, ideographs: 13 };
const IDEOGRAPH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
/** In points: spots this close are one, and one this wide or high is a few characters at most. */
const ISOLATED = { gap: 4, extent: 30 };

/** Rounding touches all of a page, so where most of it is `still`, an isolated difference gets no slack for rounding. */
export function chooseStrictness(
  spots: Box[],
  { changes, steady, unsteady }: TextComparison,
  still: boolean,
): Strictness {
  const lone = changes.filter((change) => !isReplacement(change));
  const replaced = changes.filter((change) => isReplacement(change) && change.original.length <= FEW_LETTERS);
  // Where there are words, their own comparison has said whether they changed.
  const isInWord = overlapsAny(steady.concat(unsteady));
  const isolated = cluster(
    (still ? spots : []).map((box) => ({ box })),
    ISOLATED.gap,
  )
    .filter(({ box }) => Math.max(box.width, box.height) <= ISOLATED.extent && !isInWord(box))
    .map(({ box }) => grow(box, 1));
  const isLarge = ({ original, candidate, box }: WordChange): boolean =>
    box.height >= FINE_PRINT[IDEOGRAPH.test(original + candidate) ? 'ideographs' : 'letters'];
  return {
    strict: [...replaced.map(({ box }) => box), ...isolated],
    outlined: lone.filter(isLarge).map(({ box }) => box),
  };
}
