import { writeFileSync } from 'node:fs';
import type { PageFrames } from '../checks/pixels/overlay.js';
import type { Comparison } from '../comparison.js';
import { type Document, type Drawing, sizeOn } from '../document/document.js';
import { discard } from '../document/frame-files.js';
import { type Answer, known } from '../model/answer.js';
import {
  areaOf,
  type Box,
  boundsOf,
  boxOf,
  clip,
  grow,
  overlaps,
  POINTS_PER_INCH,
  roundBox,
  type Size,
  toPixels,
  toPoints,
  translate,
} from '../model/box.js';
import { type PageResult, pagesOf, type Region } from '../model/report.js';
import { sameData } from '../model/same-data.js';
import { awaitSides, both, mapSides } from '../model/sides.js';
import { encodePng } from '../raster/png.js';
import { opposite, overlapOf, rescaleShift } from '../raster/shift.js';
import { readInto } from '../runtime/bytes.js';
import { later } from '../runtime/in-order.js';
import type { Workspace } from '../runtime/workspace.js';

const CLOSE_UP = { dpi: 432, pixels: 1200, along: 36, across: 14 };
/** A new date asks for the same slice of page after page. From the second on, so many are drawn by one process. */
const AHEAD = 12;

interface Slice {
  dpi: number;
  slice: Box;
}

/** The paths of the PNG files that were drawn, or are being drawn, by page and slice. */
const drawn = new WeakMap<Document, Map<string, Promise<string | undefined>>>();

/** A region so large that the page's image shows it as sharply gets none. */
export async function drawCloseUp(
  region: Region,
  result: PageResult,
  frames: PageFrames,
  { documents, workspace }: Comparison,
): Promise<Region['close_up']> {
  const pages = pagesOf(result);
  const around = surroundingsOf(region, result);
  const dpi = Math.min(
    CLOSE_UP.dpi,
    Math.floor((CLOSE_UP.pixels * POINTS_PER_INCH) / Math.max(around.width, around.height)),
  );
  if (!pages || dpi < 1.2 * frames.dpi) return null;
  const shift = rescaleShift(frames.shift, dpi / frames.dpi);
  const sizes = mapSides((side): Box => toPixels(boxOf(sizeOn(side, result, documents) as Size), dpi));
  const box = clip(toPixels(around, dpi), overlapOf(sizes, shift).original);
  const slices = { original: box, candidate: translate(box, opposite(shift)) };
  const files = await awaitSides((side) =>
    drawSlice(documents[side], pages[side], { dpi, slice: slices[side] }, workspace),
  );
  const paths = both((side) => files[side]);
  return paths ? { ...paths, box: roundBox(toPoints(box, dpi)) } : null;
}

/** The whole of each word that a region touches, and its neighbours along the line, which may run up or down. */
function surroundingsOf({ box }: Region, { text_changes }: PageResult): Box {
  const touched = text_changes.filter((change) => overlaps(change.box, box));
  const whole = boundsOf([box, ...touched.map((change) => change.box)]);
  const isSideways = touched.some(
    (change) => change.box.height > 1.5 * change.box.width && change.candidate.length > 2,
  );
  const { along, across } = CLOSE_UP;
  return isSideways ? grow(whole, along) : grow(whole, along, across);
}

function drawSlice(document: Document, page: number, wanted: Slice, workspace: Workspace): Promise<string | undefined> {
  const paths = drawn.get(document) ?? new Map<string, Promise<string | undefined>>();
  drawn.set(document, paths);
  const keyOf = (number: number): string => JSON.stringify([number, wanted]);
  const isDue = (number: number): boolean =>
    !paths.has(keyOf(number)) && sameData(document.pages[number - 1], document.pages[page - 1]);
  const most = paths.has(keyOf(page - 1)) ? AHEAD : 1;
  let count = 0;
  while (count < most && isDue(page + count)) count++;
  const run = count > 0 ? document.draw(page, count, { ...wanted, format: 'ppm' }) : undefined;
  const files = run?.then((drawings) => drawings.map((drawing) => toPngFile(drawing, workspace)));
  for (let index = 0; files && index < count; index++)
    paths.set(keyOf(page + index), later(files.then((all) => all[index])));
  return paths.get(keyOf(page)) as Promise<string | undefined>;
}

function toPngFile(drawing: Answer<Drawing>, workspace: Workspace): string | undefined {
  const frame = known(drawing)?.frame;
  if (!frame) return undefined;
  const path = workspace.tempPath('close-up.png');
  writeFileSync(path, encodePng(readInto(Buffer.allocUnsafe(3 * areaOf(frame)), frame.path, frame.offset), frame, 3));
  discard([drawing]);
  return path;
}
