import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import type { PageResult } from '../../model/report.js';
import type { AnyReport } from '../../model/suite.js';
import { mapImages, mapResults, readImage, resultWithoutImages } from '../images.js';
import { filesOf } from '../summary.js';

/** Past this many bytes of PNG, browsers struggle to open the file. */
const MOST_BYTES = 200 * 2 ** 20;

/**
 * Gives each distinct image an inert element, which a browser neither decodes nor lays out, and the report with those
 * elements' ids for paths.
 */
export async function embedImages(
  report: AnyReport,
  mostBytes: number = MOST_BYTES,
): Promise<{ report: AnyReport; elements: Buffer[] }> {
  const kept = withinBudget(report, mostBytes);
  const ids = new Map<string, string>();
  const elements = new Map<string, Buffer>();
  for (const path of pathsOf(kept)) {
    const png = await readImage(path);
    const id = `png-${createHash('sha256').update(png).digest('hex').slice(0, 32)}`;
    ids.set(path, id);
    elements.set(id, Buffer.from(`<script type="text/plain" id="${id}">${png.toString('base64')}</script>\n`));
  }
  return { report: mapImages(kept, (path) => ids.get(path) ?? ''), elements: [...elements.values()] };
}

function withinBudget(report: AnyReport, mostBytes: number): AnyReport {
  let bytes = 0;
  return mapResults(report, (result) => {
    const paths = imagePaths(result);
    for (const path of paths) bytes += statSync(path).size;
    if (paths.length === 0 || bytes <= mostBytes) return result;
    const note = `no pictures, to keep this report small enough to open; see them with --pages ${result.page}`;
    return { ...resultWithoutImages(result), notes: [...result.notes, note] };
  });
}

function pathsOf(report: AnyReport): string[] {
  return filesOf(report).flatMap((file) => file.report?.results.flatMap(imagePaths) ?? []);
}

function imagePaths({ images, regions }: PageResult): string[] {
  const closeUps = regions.flatMap(({ close_up }) => [close_up?.original, close_up?.candidate]);
  return [images?.original, images?.candidate, ...closeUps, images?.ssim_map].filter(
    (path) => typeof path === 'string',
  );
}
