import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PageFrames } from '../checks/pixels/overlay.js';
import type { Picture } from '../checks/pixels/pictures.js';
import { drawPages } from '../document/pdf/poppler/frames.js';
import { NO_MASKS } from '../masks/geometry.js';
import {
  type Box,
  boxOf,
  clip,
  grow,
  POINTS_PER_INCH,
  roundBox,
  type Size,
  toPixels,
  toPoints,
  translate,
} from '../model/box.js';
import type { PageResult, Region } from '../model/report.js';
import { awaitSides, mapSides, type Pair, SIDES } from '../model/sides.js';
import { pixelTask } from '../raster/offload.js';
import { NO_SHIFT, opposite, overlapOf, rescaleShift } from '../raster/shift.js';
import { writeWhole } from '../runtime/safe-write.js';
import type { Comparison } from './comparison.js';
import type { Material } from './gather.js';
import { FAILURE_FILES, failureFolder, renderedPath, wantsPictures } from './image-folders.js';
import { pageOn, pagesOf, sizeOn } from './results.js';

const CLOSE_UP = { dpi: 432, pixels: 1200, aroundX: 36, aroundY: 14 };

/** Writes the images of a page that the settings ask for, and names in `result` those that reports need. */
export async function saveImages(
  result: PageResult,
  materials: Pair<Material>,
  scored: PageFrames | undefined,
  comparison: Comparison,
): Promise<void> {
  const { settings, workspace } = comparison;
  const files = mapSides((side) => materials[side].drawing?.frame);
  for (const side of SIDES) {
    const [file, page] = [files[side], pageOn(side, result)];
    if (settings.keepRendered && file && page)
      await writeWhole(renderedPath(settings.keepRendered, side, page), readFileSync(file.path));
  }
  const either = files.original ?? files.candidate;
  if (result.verdict === 'PASS' || !either) return;

  const forReports = wantsPictures(settings);
  const folder = files.original && files.candidate && result.level !== null ? settings.saveFailures : undefined;
  const wanted: Picture[] = [
    ...(forReports ? SIDES.filter((side) => files[side]) : []),
    ...(forReports && scored ? (['ssimMap'] as const) : []),
    ...(folder ? (['difference', 'ssimMap', 'regions'] as const) : []),
  ];
  if (wanted.length === 0) return;
  const frames = scored ?? {
    files: mapSides((side) => files[side] ?? either),
    dpi: settings.dpi,
    masks: NO_MASKS,
    shift: NO_SHIFT,
  };
  const marks = [
    ...result.regions,
    ...(result.regions.length > 0 ? [] : result.text_changes.filter((change) => change.fails)),
  ];
  const [pictures] = await Promise.all([
    pixelTask(
      workspace,
      'drawPictures',
      frames,
      wanted,
      marks.map(({ box }) => box),
    ),
    (settings.html ?? settings.shard) &&
      Promise.all(result.regions.map((region) => addCloseUp(region, result, frames, comparison))),
  ]);
  for (const [picture, name] of Object.entries(FAILURE_FILES)) {
    const bytes = pictures[picture as Picture];
    if (folder && bytes) await writeWhole(join(failureFolder(folder, result.page), name), bytes);
  }
  const keep = (bytes: Uint8Array | undefined): string | null => {
    const path = workspace.tempPath('picture.png');
    if (bytes) writeFileSync(path, bytes);
    return bytes ? path : null;
  };
  if (forReports)
    result.images = {
      dpi: settings.dpi,
      ...mapSides((side) => keep(pictures[side])),
      ssim_map: keep(scored && pictures.ssimMap),
    };
}

/** A region so large that the page's image shows it as sharply gets none. */
async function addCloseUp(
  region: Region,
  result: PageResult,
  frames: PageFrames,
  comparison: Comparison,
): Promise<void> {
  const { documents, settings, workspace } = comparison;
  const pages = pagesOf(result);
  const around = grow(region.box, CLOSE_UP.aroundX, CLOSE_UP.aroundY);
  const dpi = Math.min(
    CLOSE_UP.dpi,
    Math.floor((CLOSE_UP.pixels * POINTS_PER_INCH) / Math.max(around.width, around.height)),
  );
  if (!pages || comparison.stored || dpi < 1.2 * frames.dpi) return;
  const shift = rescaleShift(frames.shift, dpi / frames.dpi);
  const sizes = mapSides((side): Box => toPixels(boxOf(sizeOn(side, result, comparison) as Size), dpi));
  const box = clip(toPixels(around, dpi), overlapOf(sizes, shift).original);
  const slices = { original: box, candidate: translate(box, opposite(shift)) };
  const { original, candidate } = await awaitSides(async (side) => {
    const options = { dpi, format: 'png', timeoutSeconds: settings.timeout, slice: slices[side] } as const;
    return (await drawPages(documents[side], pages[side], 1, options, workspace))[0]?.frame;
  });
  if (original && candidate)
    region.close_up = { original: original.path, candidate: candidate.path, box: roundBox(toPoints(box, dpi)) };
}
