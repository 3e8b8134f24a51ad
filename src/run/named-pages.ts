import type { Comparison } from '../comparison.js';
import { known } from '../model/answer.js';
import { type PageResult, pagesOf } from '../model/report.js';
import { awaitSides, both } from '../model/sides.js';
import type { StructureChange } from '../model/structure.js';

const MOST_PAGES = 30;

/** Gives pictures to pages that passed but have a structure change, so that the HTML report can show where it is. */
export function pictureNamedPages(
  results: PageResult[],
  changes: StructureChange[],
  { documents, settings }: Comparison,
): Promise<PageResult[]> {
  const { dpi, html } = settings;
  const named = new Set([...new Set(changes.flatMap(({ page }) => page ?? []))].slice(0, MOST_PAGES));
  const withPictures = async (result: PageResult): Promise<PageResult> => {
    const pages = pagesOf(result);
    if (html === undefined || result.verdict !== 'PASS' || !pages || !named.has(pages.candidate)) return result;
    const drawn = await awaitSides((side) => documents[side].draw(pages[side], 1, { dpi, format: 'png' }));
    const paths = both((side) => known(drawn[side][0])?.frame.path);
    return paths ? { ...result, images: { dpi, ...paths, ssim_map: null } } : result;
  };
  return Promise.all(results.map(withPictures));
}
