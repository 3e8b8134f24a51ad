import { type Evidence, listsOf, type PageData } from '../checks/evidence.js';
import { lookDpi, scoredReach } from '../checks/pixels/resolution.js';
import { isStill } from '../checks/pixels/suspects.js';
import type { Comparison } from '../comparison.js';
import type { DisplayList } from '../document/display-list.js';
import { roughBounds } from '../document/item-bounds.js';
import { openItems } from '../document/shared-ends.js';
import { known } from '../model/answer.js';
import {
  type Box,
  bottomOf,
  boundsOf,
  boxFromEdges,
  boxOf,
  clip,
  encloses,
  grow,
  POINTS_PER_INCH,
  type Size,
} from '../model/box.js';
import { indexBoxes } from '../model/box-index.js';
import { scaleOf } from '../model/matrix.js';
import { sameData } from '../model/same-data.js';
import type { Settings } from '../model/settings.js';
import { type Pair, SIDES } from '../model/sides.js';
import { countOf } from '../pairing/items/difference.js';
import { type Mark, mayLieAnywhere } from '../pairing/items/marks.js';
import { TALLEST_JUMP } from '../raster/constants.js';
import { nearRows } from './gather.js';
import { wantsPictures } from './image-folders.js';
import { hasTies, needsWholePage } from './ties.js';

/** In ems: how far a glyph whose outline is not known may reach beyond the box that is guessed for it. */
const OVERHANG = 2;
/** So many differences fill most of a page. */
const MANY = 200;

/** Whether less than the whole pages may do. That can be told before their lists are paired. */
export function mayDrawPart(data: Pair<PageData>, { settings, masks }: Comparison): boolean {
  const { renderAll, align, frames, keepRendered, saveFailures } = settings;
  const wantsWhole = renderAll || wantsPictures(settings) || (keepRendered ?? saveFailures) !== undefined;
  return !wantsWhole && align === 0 && frames === 'ppm' && (masks !== undefined || nearRows(data) !== undefined);
}

/** The box, if any, outside which the pixels of two pages are equal, in points. Undefined if the whole pages are needed. */
export function partToDraw(page: Evidence | undefined, settings: Settings): Box[] | undefined {
  if (!page?.pairing?.complete) return undefined;
  const { data, pairing, text, masks } = page;
  const isDamaged = SIDES.some((side) => known(data[side].facts)?.damage.length !== 0);
  const isUnlisted = masks.text?.excused.some(({ glyphs }) => !glyphs);
  if (isDamaged || isUnlisted || !sameData(data.original.size, data.candidate.size)) return undefined;

  if (countOf(pairing.differences) > MANY) return undefined;
  const blanksNear = indexBoxes(masks.blanks, (box) => box);
  const isMasked = (box: Box): boolean => blanksNear(box).some((blank) => encloses(blank, box));
  const hasDrift = pairing.drifted.some(({ original }) => !isMasked(original.box));
  const pairs = pairing.hidden.concat(pairing.differences.map(({ marks }) => marks));
  const marks = pairs.flatMap(({ original, candidate }) => original.concat(candidate));
  if (marks.some(mayLieAnywhere)) return undefined;
  const lists = listsOf(data) as Pair<DisplayList>;
  const { width, height } = data.original.size as Size;
  // Marks that are equal can still differ in a pixel, at the edge of a clip or of the page.
  const { original, candidate } = openItems(lists);
  const open = original
    .concat(candidate)
    .filter((item) => item.kind !== 'glyphs' || hasDrift || marks.length + masks.hidden.length === 0)
    .map((item) => roughBounds(item, boxOf({ width, height })))
    .filter((box) => !isMasked(box));
  const seen = marks.map(reachOf).concat(
    open,
    text.changes.map(({ box }) => box),
  );
  if (seen.length === 0) return [];
  const part = { ...boundsOf(seen), x: 0, width };
  // The page's own edges are no ties, since nothing lies beyond them.
  const scored = clip(grow(part, scoredReach(settings)), grow(boxOf({ width, height }), -1e-3));
  const items = lists.original.items.concat(candidate);
  if (needsWholePage(items, scored)) return undefined;
  const isTied = [...new Set([settings.dpi, lookDpi(settings)])].some((dpi) => hasTies(items, scored, dpi));
  const read = grow(part, 0, isStill(pairing) ? 0 : (TALLEST_JUMP * POINTS_PER_INCH) / lookDpi(settings));
  // A band that begins at the top is drawn by the same arithmetic as the whole page.
  return [isTied ? boxFromEdges(0, 0, width, bottomOf(read)) : read];
}

function reachOf(mark: Mark): Box {
  const isGuess = mark.kind === 'glyph' && mark.glyph.substitute !== undefined;
  return isGuess ? grow(mark.box, OVERHANG * scaleOf(mark.run.matrix)) : mark.box;
}
