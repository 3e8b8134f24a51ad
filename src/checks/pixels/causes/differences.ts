import { areaOf, type Box, boundsOf, clip, encloses, grow, type Size } from '../../../model/box.js';
import { indexBoxes, overlapsAny } from '../../../model/box-index.js';
import { groupBy } from '../../../model/groups.js';
import { SIDES } from '../../../model/sides.js';
import { boxOfWords, isLone } from '../../../pairing/items/difference.js';
import { roomOfGlyph } from '../../../pairing/items/marks.js';
import type { WordChange } from '../../../pairing/words.js';
import type { ShownDifference } from '../../evidence.js';
import { describeEdits, describeLone } from './added.js';
import type { Cause, Placed } from './cause.js';
import { withMoves } from './moves.js';
import { changesOf, describeChanged } from './properties.js';
import { describeRedrawn, isScan } from './redrawn.js';

/** The pixel tests work in windows, and so also find a change this many points around it. */
const HALO = 6;

/** Names the cause of each difference that shows. `edits` are the page's changed words, which an image may show too. */
export function describeDifferences(
  shown: ShownDifference[],
  unexplained: Box[],
  page: Size,
  edits: WordChange[] = [],
): Cause[] {
  const [made, known] = [shown.filter(isMadeUp), shown.filter((difference) => !isMadeUp(difference))];
  const isAccountedFor = overlapsAny(
    made.length > 0 ? known.flatMap(({ boxes }) => boxes.map((box) => grow(box, HALO))) : [],
  );
  const open = unexplained.concat(made.flatMap(({ seenAt }) => seenAt.filter((box) => !isAccountedFor(box))));
  const placed = known.map((difference): Placed => ({ ...difference, box: boxOfChange(difference) }));
  const groups = groupBy(placed, (difference) => groupOf(difference, page));
  const named = (['edit', 'lone', 'changed', 'moved'] as const).flatMap((group) => groups.get(group) ?? []);
  const around = indexBoxes(
    named.flatMap(({ boxes }) => boxes),
    (box) => grow(box, HALO),
  );
  const isNew = (box: Box): boolean => !around(box).some((near) => encloses(grow(near, 2 * HALO), box));
  const redrawn = (groups.get('redrawn') ?? []).flatMap((difference) => {
    const seenAt = difference.seenAt.filter(isNew);
    return seenAt.length === 0 && difference.seenAt.length > 0 ? [] : { ...difference, seenAt };
  });
  const causes = [
    ...describeEdits(groups.get('edit') ?? []),
    ...describeLone(groups.get('lone') ?? []),
    ...describeChanged(groups.get('changed') ?? []),
    ...describeRedrawn(redrawn, open.filter(isNew), page, edits),
  ];
  return withMoves(causes, groups.get('moved') ?? []);
}

/** An annotation that reads the same on both sides is suspected only because we cannot tell how it is drawn. */
function isMadeUp({ changes, moved, seenAt }: ShownDifference): boolean {
  const [only, other] = changes;
  return !moved && !other && only?.property === 'annotation' && only.weight === 'unsure' && seenAt.length > 0;
}

/** The glyphs of a font that is not embedded have roomy boxes, to be sure of their ink. A finding needs only their bodies. */
function boxOfChange({ boxes, marks, words }: ShownDifference): Box {
  const bounds = boundsOf(boxes);
  const all = marks.original.concat(marks.candidate);
  const glyphs = all.flatMap((mark) =>
    mark.kind === 'glyph' && mark.glyph.substitute !== undefined && mark.glyph.placed ? mark : [],
  );
  if (glyphs.length === 0 || glyphs.length < all.length) return bounds;
  const bodies = words ? SIDES.map((side) => boxOfWords(words, side)) : glyphs.map((mark) => roomOfGlyph(mark));
  const body = clip(boundsOf(bodies), bounds);
  return areaOf(body) > 0 ? body : bounds;
}

function groupOf(difference: Placed, page: Size): 'redrawn' | 'edit' | 'lone' | 'changed' | 'moved' {
  const { redrawn, overImage, edit } = difference;
  if (isScan(difference, page) || (redrawn && !overImage && isLone(difference) && !isWorded(difference)))
    return 'redrawn';
  if (edit) return 'edit';
  if (isLone(difference)) return 'lone';
  return changesOf(difference).length > 0 ? 'changed' : 'moved';
}

/** Words that are gone from under an image, or that outlines took the place of, may only be drawn another way. */
function isWorded({ edit, seenAt, box }: Placed): boolean {
  return edit !== undefined && seenAt.length > 0 && areaOf(boundsOf(seenAt)) > areaOf(box) / 2;
}
