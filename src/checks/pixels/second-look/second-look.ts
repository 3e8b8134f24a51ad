import { type Drawing, discard, drawPages } from '../../../document/pdf/poppler/frames.js';
import { largestImage } from '../../../document/pdf/poppler/images.js';
import { reachOf } from '../../../masks/geometry.js';
import { areaOf, type Box, boxOf, clip, grow, POINTS_PER_INCH, toPixels, translate } from '../../../model/box.js';
import { awaitSides, mapSides, SIDES, type Side } from '../../../model/sides.js';
import { CELL } from '../../../raster/kernels.js';
import { pixelTask } from '../../../raster/offload.js';
import { opposite, overlapOf, rescaleShift } from '../../../raster/shift.js';
import type { Comparison } from '../../../run/comparison.js';
import type { PageInput } from '../appearance.js';
import { allowedDrift, driftInPixels, farthest } from '../drift.js';
import type { PageFrames } from '../overlay.js';
import { planSlices } from './plan-slices.js';
import { SECOND_LOOK_DPI } from './slice.js';
import { chooseStrictness } from './strictness.js';

/** A spot is widened by a pixel of the first look, in points. */
const SPOT_MARGIN = 0.5;
/** A3 at the full resolution. */
const MOST_IMAGE_PIXELS = 70e6;

export interface SecondLook {
  /** In points. */
  changed: Box[];
  failure: string | null;
}

/** Draws the unproven spots of a pair of pages again, sharper, and finds what is more than noise there. */
export async function secondLook(
  spots: Box[],
  page: PageInput,
  looked: PageFrames & { still: boolean },
  comparison: Comparison,
): Promise<SecondLook> {
  const { documents, settings, workspace } = comparison;
  if (spots.length === 0) return { changed: [], failure: null };
  const dpi = Math.max(await sharpestDpi(page, comparison), looked.dpi);
  const shift = rescaleShift(looked.shift, dpi / looked.dpi);
  const drift = allowedDrift(settings.tolerance, page.sizes, shift.x !== 0 || shift.y !== 0);
  // Only whole pixels of the page, since sizes are known to six digits.
  const inPixels = (points: number): number => Math.floor((points * dpi) / POINTS_PER_INCH - 0.1);
  const bounds = overlapOf(
    mapSides((side) => ({ width: inPixels(page.sizes[side].width), height: inPixels(page.sizes[side].height) })),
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
      const options = { dpi, format: settings.frames, timeoutSeconds: settings.timeout, slice: boxes[side] };
      return (await drawPages(documents[side], page.pages[side], 1, options, workspace))[0] as Drawing;
    });
    try {
      const { original, candidate } = drawings;
      const failure = SIDES.flatMap((side) => failureOf(side, drawings[side], page.materials[side].look))[0];
      if (failure || !original.frame || !candidate.frame) return { changed, failure: failure ?? null };
      const files = { original: original.frame, candidate: candidate.frame };
      const job = { files, dpi, origin: boxes, shift, masks: page.masks, drift, spots: slice.parts, ...strictness };
      changed = changed.concat(await pixelTask(workspace, 'lookAtSlice', job));
    } finally {
      discard(Object.values(drawings));
    }
  }
  return { changed, failure: null };
}

/** Poppler enlarges a whole image to draw any slice of it, which for a scanned A0 sheet would take 1.6 GB. */
async function sharpestDpi(
  { pages, sizes }: PageInput,
  { documents, settings, workspace }: Comparison,
): Promise<number> {
  if (areaOf(toPixels(boxOf(sizes.original), SECOND_LOOK_DPI)) <= MOST_IMAGE_PIXELS) return SECOND_LOOK_DPI;
  const inches = await awaitSides((side) =>
    largestImage(documents[side].file, pages[side], settings.timeout, workspace),
  );
  return Math.min(
    SECOND_LOOK_DPI,
    Math.floor(Math.sqrt(MOST_IMAGE_PIXELS / Math.max(inches.original, inches.candidate))),
  );
}

/** Poppler drops an image that is too large to scale, and only says so. */
function failureOf(side: Side, slice: Drawing, page: Drawing | undefined): string[] {
  const known = page?.messages.some((message) => message.mend !== null);
  const lost = known ? undefined : slice.messages.find((message) => message.mend !== null);
  const cause = slice.frame ? lost && `Poppler says "${lost.text}"; ${lost.mend}` : slice.failure;
  return cause ? [`the ${side} could not be drawn for a closer look: ${cause}`] : [];
}
