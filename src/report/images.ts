import type { PageResult, Report } from '../model/report.js';
import { mapSides } from '../model/sides.js';
import { type AnyReport, isSuite } from '../model/suite.js';

/** A report without the paths of its images, which do not outlive the run and differ every time. */
export function withoutImages<R extends AnyReport>(report: R): R {
  return mapResults(report, (result) => ({
    ...result,
    regions: result.regions.map((region) => ({ ...region, close_up: null })),
    images: null,
  }));
}

/** A report with each image's path replaced. */
export function mapImages<R extends AnyReport>(report: R, replace: (path: string) => string): R {
  const optional = (path: string | null): string | null => (path === null ? null : replace(path));
  return mapResults(report, ({ ...result }) => {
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

function mapResults<R extends AnyReport>(report: R, change: (result: PageResult) => PageResult): R {
  const changePair = (pair: Report): Report => ({ ...pair, results: pair.results.map(change) });
  if (!isSuite(report)) return { ...report, ...changePair(report) };
  return {
    ...report,
    files: report.files.map((file) => ({ ...file, report: file.report && changePair(file.report) })),
  };
}
