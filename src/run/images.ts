import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PageData } from '../checks/evidence.js';
import type { PageFrames } from '../checks/pixels/overlay.js';
import type { Comparison } from '../comparison.js';
import { PdfDocument } from '../document/pdf/pdf-document.js';
import { NO_MASKS } from '../masks/geometry.js';
import { known } from '../model/answer.js';
import type { PageImages, PageResult } from '../model/report.js';
import { mapSides, type Pair, SIDES, type Side } from '../model/sides.js';
import { NO_SHIFT } from '../raster/shift.js';
import { drawCloseUp } from './close-ups.js';
import { FAILURE_FILES, failureFolder, renderedPath, wantsPictures, writeImage } from './image-folders.js';
import { drawPictures, type Picture } from './pictures.js';

const MOST_CLOSE_UPS = 12;

/** Writes the images of a page that the settings ask for, and gives those that reports need. */
export async function saveImages(
  result: PageResult,
  data: Pair<PageData>,
  scored: PageFrames | undefined,
  comparison: Comparison,
): Promise<Partial<PageResult>> {
  const { settings, workspace } = comparison;
  const files = mapSides((side) => known(data[side].drawing)?.frame);
  for (const side of SIDES) {
    const [file, page] = [files[side], result[`${side}_page`]];
    if (settings.keepRendered && file && page)
      await writeImage(renderedPath(settings.keepRendered, side, page), readFileSync(file.path));
  }
  const either = files.original ?? files.candidate;
  if (result.verdict === 'PASS' || !either) return {};

  const forReports = wantsPictures(settings);
  const folder = files.original && files.candidate && result.level !== null ? settings.saveFailures : undefined;
  const wanted: Picture[] = [
    ...(forReports ? SIDES.filter((side) => files[side]) : []),
    ...(forReports && scored ? (['ssimMap'] as const) : []),
    ...(folder ? (['difference', 'ssimMap', 'regions'] as const) : []),
  ];
  if (wanted.length === 0) return {};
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
  const sharper = (settings.html ?? settings.shard) !== undefined;
  const [pictures, ...regions] = await Promise.all([
    drawPictures(
      workspace,
      frames,
      wanted,
      marks.map(({ box }) => box),
    ),
    ...result.regions.map(async (region, index) => ({
      ...region,
      close_up: sharper && index < MOST_CLOSE_UPS ? await drawCloseUp(region, result, frames, comparison) : null,
    })),
  ]);
  for (const [picture, name] of Object.entries(FAILURE_FILES)) {
    const bytes = pictures[picture as Picture];
    if (folder && bytes) await writeImage(join(failureFolder(folder, result.page), name), bytes);
  }
  const keep = (bytes: Uint8Array | undefined): string | null => {
    const path = workspace.tempPath('picture.png');
    if (bytes) writeFileSync(path, bytes);
    return bytes ? path : null;
  };
  if (!forReports) return {};
  const ssim_map = keep(scored && pictures.ssimMap);
  const source = sourceOf(files.candidate ? 'candidate' : 'original', comparison);
  return { regions, images: { dpi: settings.dpi, ...mapSides((side) => keep(pictures[side])), ssim_map, ...source } };
}

/** The diff PDF is not encrypted, so it gets only pictures of a file that needs a password. */
function sourceOf(side: Side, { documents, settings }: Comparison): Pick<PageImages, 'source'> {
  const document = documents[side];
  if (settings.diffPdf === undefined || settings.shard !== undefined || !(document instanceof PdfDocument)) return {};
  return document.file.password === undefined ? { source: document.file.path } : {};
}
