import { readFile } from 'node:fs/promises';
import { CompareError } from '../model/errors.js';
import { quote } from '../model/printable.js';
import type { PageResult, Report } from '../model/report.js';
import { mapSides } from '../model/sides.js';
import { type AnyReport, isSuite } from '../model/suite.js';

const PNG_START = Buffer.from('89504e470d0a1a0a', 'hex');
const PNG_END = Buffer.from('49454e44ae426082', 'hex');

/** A shard's images have travelled between machines, and may have been cut short on the way. */
export async function readImage(path: string): Promise<Buffer> {
  const png = await readFile(path);
  if (png.subarray(0, 8).equals(PNG_START) && png.subarray(-8).equals(PNG_END)) return png;
  throw new CompareError('bad-stored-file', `The image ${quote(path)} is not a whole PNG file; run its shard again.`);
}

/** A report without its running text and the paths of its images, which do not outlive the run. */
export function withoutImages<R extends AnyReport>(report: R): R {
  const bare = mapFirstPages(mapResults(report, resultWithoutImages), () => undefined);
  return mapPairs(bare, ({ running_text: _, ...pair }) => pair);
}

export function resultWithoutImages(result: PageResult): PageResult {
  return { ...result, regions: result.regions.map((region) => ({ ...region, close_up: null })), images: null };
}

/** A report with each image's path replaced. */
export function mapImages<R extends AnyReport>(report: R, replace: (path: string) => string): R {
  const optional = (path: string | null): string | null => (path === null ? null : replace(path));
  return mapResults(mapFirstPages(report, replace), ({ ...result }) => {
    const { images } = result;
    result.images = images && {
      ...images,
      ...mapSides((side) => optional(images[side])),
      ssim_map: optional(images.ssim_map),
    };
    result.regions = result.regions.map((region) => {
      const closeUp = region.close_up;
      return { ...region, close_up: closeUp && { ...closeUp, ...mapSides((side) => replace(closeUp[side])) } };
    });
    return result;
  });
}

export function mapResults<R extends AnyReport>(report: R, change: (result: PageResult) => PageResult): R {
  return mapPairs(report, (pair) => ({ ...pair, results: pair.results.map(change) }));
}

export function mapFirstPages<R extends AnyReport>(report: R, replace: (path: string) => string | undefined): R {
  if (!isSuite(report)) return report;
  const files = report.files.map(({ first_page: path, ...file }) => {
    const first_page = path && replace(path);
    return first_page ? { ...file, first_page } : file;
  });
  return { ...report, files };
}

function mapPairs<R extends AnyReport>(report: R, changePair: (pair: Report) => Report): R {
  if (!isSuite(report)) return changePair(report) as R;
  return {
    ...report,
    files: report.files.map((file) => ({ ...file, report: file.report && changePair(file.report) })),
  };
}
