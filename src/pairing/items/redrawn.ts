import { areaOf, clip, grow } from '../../model/box.js';
import { indexBoxes } from '../../model/box-index.js';
import { mapSides, otherSide, type Pair, SIDES, type Side } from '../../model/sides.js';
import { ROUNDING } from './change.js';
import { type Difference, type Found, isLone } from './difference.js';
import type { Mark } from './marks.js';
import type { PageMarks } from './page-marks.js';
import { couldLookAlike } from './paint.js';

/** Finds the differences whose marks could be the same picture as others there, written in another way. */
export function redrawnTest(
  found: Found[],
  pages: Pair<PageMarks>,
): (difference: Found) => Pick<Difference, 'redrawn' | 'overImage'> {
  const isLoose = (each: Found): boolean =>
    isLone(each) || each.changes.some(({ kind }) => kind === 'shape' || kind === 'image');
  if (!found.some(isLoose)) return () => ({ redrawn: false, overImage: false });
  const loose = mapSides((side) => {
    const marks = found
      .filter(isLoose)
      .flatMap((each) =>
        each.marks[side].filter((mark) => !pages[side].isHidden(mark)).map((mark) => ({ mark, each })),
      );
    return indexBoxes(marks, ({ mark }) => grow(mark.box, ROUNDING));
  });
  const hasStandIn = (difference: Found, side: Side, mark: Mark, among: (each: Found) => boolean): boolean =>
    loose[otherSide(side)](mark.box).some(({ mark: other, each }) => {
      if (!among(each)) return false;
      if (each === difference || !couldLookAlike(mark, other) || (!isLone(each) && !isLone(difference))) return false;
      // Text that found its equal, or that lies by a paired shape, is no other way to write either.
      if (!isLone(difference) && (mark.kind === 'glyph' || other.kind === 'glyph') && mark.kind !== 'image')
        return false;
      // What only crosses a paired mark cannot stand in for it.
      return (
        isLone(difference) ||
        areaOf(clip(grow(other.box, ROUNDING), mark.box)) > areaOf(mark.box) / 4 ||
        isLoose(difference)
      );
    });
  const isPairedImage = (each: Found): boolean => !isLone(each) && each.marks.original[0]?.kind === 'image';
  return (difference) => {
    const has = (among: (each: Found) => boolean): boolean =>
      SIDES.some((side) => difference.marks[side].some((mark) => hasStandIn(difference, side, mark, among)));
    const isRedrawn = has((each) => !isPairedImage(each));
    const overImage = !isRedrawn && has(isPairedImage);
    return { redrawn: isRedrawn || overImage, overImage };
  };
}
