import type { Comparison } from '../../../comparison.js';
import type { Drawing } from '../../../document/document.js';
import { discard } from '../../../document/frame-files.js';
import { type Answer, known } from '../../../model/answer.js';
import {
  type Box,
  boundsOf,
  clip,
  grow,
  overlaps,
  POINTS_PER_INCH,
  type Size,
  toPixels,
  toPoints,
  translate,
} from '../../../model/box.js';
import { allowedDrift, driftInPixels, farthest } from '../../../model/drift.js';
import { scaleOf } from '../../../model/matrix.js';
import { awaitSides, both, mapSides, type Pair, SIDES } from '../../../model/sides.js';
import { CELL } from '../../../raster/constants.js';
import { isNoShift, opposite, overlapOf, rescaleShift } from '../../../raster/shift.js';
import { type Evidence, unknownsOf } from '../../evidence.js';
import type { Spot } from '../first-look.js';
import type { PageFrames } from '../overlay.js';
import { type PixelTest, probe } from '../probe.js';
import { drawnChanges, type Suspect, searchedDrift, sharpTestsOf } from '../suspects.js';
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
  /** By their own test. */
  proven: Suspect[];
  /** Why a slice could not be drawn. */
  unseen: string[];
}

/** Draws `spots` of a pair of pages again, sharper, and finds what is more than noise there. */
export async function secondLook(
  spots: Box[],
  suspects: Suspect[],
  strays: Spot[],
  page: Evidence,
  sizes: Pair<Size>,
  looked: PageFrames,
  comparison: Comparison,
): Promise<SecondLook> {
  const { documents, settings, workspace } = comparison;
  const found: SecondLook = { changed: [], proven: [], unseen: [] };

  const dpi = Math.max(sharpestDpi(page), looked.dpi);
  const shift = rescaleShift(looked.shift, dpi / looked.dpi);
  const drift = allowedDrift(searchedDrift(settings.tolerance, page.pairing), sizes, !isNoShift(shift));
  // Only whole pixels of the page, since sizes are known to six digits.
  const inPixels = (points: number): number => Math.floor((points * dpi) / POINTS_PER_INCH - 0.1);
  const bounds = overlapOf(
    mapSides((side) => ({ width: inPixels(sizes[side].width), height: inPixels(sizes[side].height) })),
    shift,
  ).original;
  // Room for the windows around a spot, and for their shifts.
  const margin = 3 * CELL + 2 * farthest(driftInPixels(drift, dpi));
  const slices = planSlices(
    spots.map((box) => toPixels(grow(box, SPOT_MARGIN), dpi)),
    margin,
    bounds,
  );

  const strictness = chooseStrictness(
    suspects,
    strays.map(({ box }) => box),
    drawnChanges(page),
  );
  const testsOf = (suspect: Suspect): PixelTest[] => sharpTestsOf(suspect, farthest(drift));
  const provable = suspects.filter((suspect) => testsOf(suspect).length > 0);
  for (const slice of slices) {
    const box = clip(slice.box, bounds);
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
      if (unseen.length > 0 || !files) return { ...found, unseen };
      const masks = { blanks: page.masks.blanks };
      const job = { files, dpi, origin: boxes, shift, masks, drift, spots: slice.parts, ...strictness };
      const [area, proven] = [toPoints(slice.box, dpi), new Set(found.proven)];
      const asked = provable.filter(
        (suspect) => !proven.has(suspect) && suspect.boxes.some((each) => overlaps(each, area)),
      );
      // What faces the pixels at a slice's edge lies outside it.
      const core = toPoints(boundsOf(slice.parts), dpi);
      const probes = asked.map((suspect) => ({
        tests: testsOf(suspect),
        follows: false,
        boxes: suspect.boxes.map((each) => clip(each, grow(core, SPOT_MARGIN))),
      }));
      const answers =
        asked.length > 0 ? await probe(workspace, { files, dpi, origin: boxes, shift, masks }, probes, true) : [];
      found.proven = found.proven.concat(asked.filter((_, index) => answers[index]));
      found.changed = found.changed.concat(await lookAtSlice(workspace, job));
    } finally {
      discard(Object.values(drawings));
    }
  }
  return found;
}

/** Poppler enlarges a whole image to draw any slice of it, which for a scanned A0 sheet would take 1.6 GB. */
function sharpestDpi({ data }: Evidence): number {
  const items = SIDES.flatMap((side) => known(data[side].facts)?.list?.items ?? []);
  const widest = items.reduce((most, item) => Math.max(most, item.kind === 'image' ? scaleOf(item.matrix) : 0), 0);
  return Math.min(SECOND_LOOK_DPI, Math.floor((Math.sqrt(MOST_IMAGE_PIXELS) * POINTS_PER_INCH) / widest));
}

/** Poppler drops an image that is too large to scale, and only says so. */
function withoutNewLoss(slice: Answer<Drawing> | undefined, page: Answer<Drawing> | undefined): typeof slice {
  const [lost, lostBefore] = [slice, page].map((drawing) => known(drawing)?.messages.find(({ mend }) => mend !== null));
  return lost && !lostBefore ? { unknown: `Poppler says "${lost.text}"; ${lost.mend}` } : slice;
}
