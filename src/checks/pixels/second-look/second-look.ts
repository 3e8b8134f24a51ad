import type { Comparison } from '../../../comparison.js';
import type { Document, Drawing } from '../../../document/document.js';
import { discard } from '../../../document/frame-files.js';
import { reachOf } from '../../../masks/geometry.js';
import { type Answer, known } from '../../../model/answer.js';
import {
  areaOf,
  type Box,
  boxOf,
  clip,
  grow,
  POINTS_PER_INCH,
  type Size,
  toPixels,
  translate,
} from '../../../model/box.js';
import { awaitSides, both, mapSides, type Pair } from '../../../model/sides.js';
import { CELL } from '../../../raster/constants.js';
import { opposite, overlapOf, rescaleShift } from '../../../raster/shift.js';
import { type Evidence, unknownsOf } from '../../evidence.js';
import { allowedDrift, driftInPixels, farthest } from '../drift.js';
import type { PageFrames } from '../overlay.js';
import { planSlices } from './plan-slices.js';
import { lookAtSlice, SECOND_LOOK_DPI } from './slice.js';
import { chooseStrictness } from './strictness.js';

/** A spot is widened by a pixel of the first look, in points. */
const SPOT_MARGIN = 0.5;
/** A3 at the full resolution. */
const MOST_IMAGE_PIXELS = 70e6;

export interface SecondLook {
  /** In points. */
  changed: Box[];
  /** Why a slice could not be drawn. */
  unseen: string[];
}

/** Draws the unproven spots of a pair of pages again, sharper, and finds what is more than noise there. */
export async function secondLook(
  spots: Box[],
  page: Evidence,
  sizes: Pair<Size>,
  looked: PageFrames & { still: boolean },
  comparison: Comparison,
): Promise<SecondLook> {
  const { documents, settings, workspace } = comparison;
  if (spots.length === 0) return { changed: [], unseen: [] };
  const dpi = Math.max(await sharpestDpi(page.pages, sizes, documents), looked.dpi);
  const shift = rescaleShift(looked.shift, dpi / looked.dpi);
  const drift = allowedDrift(settings.tolerance, sizes, shift.x !== 0 || shift.y !== 0);
  // Only whole pixels of the page, since sizes are known to six digits.
  const inPixels = (points: number): number => Math.floor((points * dpi) / POINTS_PER_INCH - 0.1);
  const bounds = overlapOf(
    mapSides((side) => ({ width: inPixels(sizes[side].width), height: inPixels(sizes[side].height) })),
    shift,
  ).original;
  // Room for the windows around a spot, for their shifts, and for words that a mask slides into the slice.
  const margin = 3 * CELL + 2 * farthest(driftInPixels(drift, dpi));
  const slid = rescaleShift(reachOf(page.masks), dpi / POINTS_PER_INCH);
  const slices = planSlices(
    spots.map((box) => toPixels(grow(box, SPOT_MARGIN), dpi)),
    margin,
    bounds,
  );

  const strictness = chooseStrictness(spots, page.text, looked.still);

  let changed: Box[] = [];
  for (const slice of slices) {
    const box = clip(grow(slice.box, slid.x, slid.y), bounds);
    const boxes = { original: box, candidate: translate(box, opposite(shift)) };
    const drawings = await awaitSides(async (side) => {
      return (await documents[side].draw(page.pages[side], 1, { dpi, format: settings.frames, slice: boxes[side] }))[0];
    });
    try {
      const unseen = unknownsOf(
        (side) => [withoutNewLoss(drawings[side], page.data[side].look)],
        (side) => `the ${side} could not be drawn for a second look`,
      );
      const files = both((side) => known(drawings[side])?.frame);
      if (unseen.length > 0 || !files) return { changed, unseen };
      const masks = { slides: page.masks.slides, blanks: page.masks.blanks };
      const job = { files, dpi, origin: boxes, shift, masks, drift, spots: slice.parts, ...strictness };
      changed = changed.concat(await lookAtSlice(workspace, job));
    } finally {
      discard(Object.values(drawings));
    }
  }
  return { changed, unseen: [] };
}

/** Poppler enlarges a whole image to draw any slice of it, which for a scanned A0 sheet would take 1.6 GB. */
async function sharpestDpi(pages: Pair<number>, sizes: Pair<Size>, documents: Pair<Document>): Promise<number> {
  if (areaOf(toPixels(boxOf(sizes.original), SECOND_LOOK_DPI)) <= MOST_IMAGE_PIXELS) return SECOND_LOOK_DPI;
  const inches = await awaitSides((side) => documents[side].largestImage(pages[side]));
  return Math.min(
    SECOND_LOOK_DPI,
    Math.floor(Math.sqrt(MOST_IMAGE_PIXELS / Math.max(inches.original, inches.candidate))),
  );
}

/** Poppler drops an image that is too large to scale, and only says so. */
function withoutNewLoss(slice: Answer<Drawing> | undefined, page: Answer<Drawing> | undefined): typeof slice {
  const [lost, lostBefore] = [slice, page].map((drawing) => known(drawing)?.messages.find(({ mend }) => mend !== null));
  return lost && !lostBefore ? { unknown: `Poppler says "${lost.text}"; ${lost.mend}` } : slice;
}
