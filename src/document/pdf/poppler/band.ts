import { type Answer, known } from '../../../model/answer.js';
import { boxOf, POINTS_PER_INCH, type Size, toPixels } from '../../../model/box.js';
import type { Rows } from '../../../model/frames.js';
import type { Workspace } from '../../../runtime/workspace.js';
import type { Drawing } from '../../document.js';
import { discard } from '../../frame-files.js';
import { drawPages, type Options } from './frames.js';
import type { DocumentInfo } from './info.js';

/** Sizes are known to six digits, so a page this near to a whole number of pixels may have one more or not. */
const NEAR = 0.02;

/** The heights that Poppler was asked for, by the page's height and the resolution. */
const heights = new WeakMap<DocumentInfo, Map<string, Promise<number | undefined>>>();

/** Draws some rows of pages of one size. Each drawing stands for a whole frame, which is white elsewhere. */
export async function drawBand(
  document: DocumentInfo,
  first: number,
  count: number,
  options: Options & { band: Rows },
  workspace: Workspace,
): Promise<Answer<Drawing>[]> {
  const { band, dpi } = options;
  if (band.height === 0) {
    const { width, height } = toPixels(boxOf(document.pages[first - 1] as Size), dpi);
    return Array(count).fill({ frame: { path: '', format: 'ppm', offset: 0, width, height, band }, messages: [] });
  }
  const [height, drawings] = await Promise.all([
    heightOf(document, first, options, workspace),
    drawPages(document, first, count, options, workspace),
  ]);
  if (height === undefined) {
    discard(drawings);
    return drawPages(document, first, count, { ...options, band: undefined }, workspace);
  }
  // The frames keep their identity, by which their file is deleted.
  for (const { frame } of drawings.flatMap((drawing) => known(drawing) ?? []))
    Object.assign(frame, { height, band: { y: band.y, height: frame.height } });
  return drawings;
}

async function heightOf(
  document: DocumentInfo,
  page: number,
  options: Options,
  workspace: Workspace,
): Promise<number | undefined> {
  const points = (document.pages[page - 1] as Size).height;
  const exact = (points * options.dpi) / POINTS_PER_INCH;
  if (Number.isInteger(points) || Math.abs(exact - Math.round(exact)) > NEAR) return Math.ceil(exact);
  const measure = async (): Promise<number | undefined> => {
    const slice = { x: 0, y: Math.round(exact) - 1, width: 1, height: 2 };
    const drawings = await drawPages(document, page, 1, { ...options, band: undefined, slice }, workspace);
    const rows = known(drawings[0])?.frame.height;
    discard(drawings);
    return rows && slice.y + rows;
  };
  const [asked, key] = [heights.get(document) ?? new Map(), `${points} ${options.dpi}`];
  heights.set(document, asked.set(key, asked.get(key) ?? measure()));
  return asked.get(key);
}
