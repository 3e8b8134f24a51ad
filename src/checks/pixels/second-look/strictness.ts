import type { ImageItem } from '../../../document/display-list.js';
import { areaOf, type Box, grow } from '../../../model/box.js';
import { scaleOf } from '../../../model/matrix.js';
import { sameData } from '../../../model/same-data.js';
import { mapSides } from '../../../model/sides.js';
import { type Difference, isLone } from '../../../pairing/items/difference.js';
import { isLine, type Mark } from '../../../pairing/items/marks.js';
import { isReplacement, type WordChange } from '../../../pairing/words.js';
import type { Suspect } from '../suspects.js';
import type { LossyArea, Strictness } from './slice.js';

/** Whole lines of other characters come from another Unicode map, and are no reason to look harder. */
const FEW_LETTERS = 40;
/** Below these heights, in points, the slack for outlined words could hide a changed digit or stroke. */
const FINE_PRINT = { letters: 8, ideographs: 13 };
/** A window that holds a seam reaches this many points beyond it. */
const SEAM_REACH = 4;
const IDEOGRAPH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

/** Grants each allowance only where the lists show its cause. They show nothing of the `strays`. */
export function chooseStrictness(suspects: Suspect[], strays: Box[], changes: WordChange[]): Strictness {
  const replaced = changes.filter((change) => isReplacement(change) && change.original.length <= FEW_LETTERS);
  const isLarge = ({ original, candidate, box }: WordChange): boolean =>
    box.height >= FINE_PRINT[IDEOGRAPH.test(original + candidate) ? 'ideographs' : 'letters'];
  const boxesWhere = (test: (suspect: Suspect) => boolean): Box[] =>
    suspects.filter(test).flatMap(({ boxes }) => boxes);
  return {
    strict: [...replaced.map(({ box }) => box), ...boxesWhere(({ isAlone }) => isAlone)],
    outlined: changes.filter((change) => !isReplacement(change) && isLarge(change)).map(({ box }) => box),
    seams: [...strays, ...boxesWhere(mayLeaveSeams)].map((box) => grow(box, SEAM_REACH)),
    lossy: suspects.flatMap(({ difference }) => lossyAreas(difference)),
  };
}

/** Seams open between fills, and where the same picture is cut into other marks. A line that looks like one is a line. */
function mayLeaveSeams({ isReal, difference }: Suspect): boolean {
  const keepsPaint = !isLone(difference) && difference.changes.every(({ kind }) => kind !== 'colour');
  return !isReal || (keepsPaint && !difference.marks.original.some(isLine));
}

/** An image whose data differ, if either is lossy or one was resampled; or one that the other side draws otherwise. */
function lossyAreas(difference: Difference): LossyArea[] {
  const images = mapSides((side) => difference.marks[side].flatMap(imagesOf));
  const all = [...images.original, ...images.candidate];
  const [ids, pixels] = (['id', 'pixels'] as const).map((key) =>
    mapSides((side) => images[side].map((image) => image[key])),
  );
  if (all.length === 0 || sameData(ids?.original, ids?.candidate) || (isLone(difference) && !difference.redrawn))
    return [];
  if (sameData(pixels?.original, pixels?.candidate) && all.every(({ lossy }) => lossy === undefined)) return [];
  const most = (of: (image: ImageItem) => number): number =>
    all.reduce((largest, image) => Math.max(largest, of(image)), 0);
  const pixel = most(({ matrix, pixels }) => scaleOf(matrix) / Math.sqrt(areaOf(pixels)));
  return difference.boxes.map((box) => ({ box: grow(box, pixel), pixel, step: most(({ lossy }) => lossy ?? 0) }));
}

/** Writers also put images in patterns and soft masks. */
function imagesOf(mark: Mark): ImageItem[] {
  const inner = [
    ...(mark.ink?.paint.kind === 'pattern' ? mark.ink.paint.items : []),
    ...mark.context.softMasks.flatMap(({ items }) => items),
  ];
  return [...(mark.kind === 'image' ? [mark.image] : []), ...inner.filter((item) => item.kind === 'image')];
}
