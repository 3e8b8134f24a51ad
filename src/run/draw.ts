import type { PageData } from '../checks/evidence.js';
import { lookDpi, pixelsOfPage, readingReach, sizeRefusal } from '../checks/pixels/resolution.js';
import type { Comparison } from '../comparison.js';
import type { Drawing } from '../document/document.js';
import { discard } from '../document/frame-files.js';
import type { Answer } from '../model/answer.js';
import { type Box, boundsOf, boxOf, clip, grow, toPixels } from '../model/box.js';
import type { FrameFormat, Rows } from '../model/frames.js';
import { sameData } from '../model/same-data.js';
import type { Settings } from '../model/settings.js';
import { awaitSides, mapSides, type Pair, SIDES } from '../model/sides.js';
import type { ReadPage } from './page.js';
import { RUN_PIXELS } from './runs.js';

/** A band of more than this share of a page saves too little. */
const WIDEST_BAND = 0.8;

/** A page, and the boxes of it that must be drawn, if not all. */
export interface Wanted extends Pick<ReadPage, 'pair' | 'data'> {
  /** Set if its lists had to be paired to find the part. */
  read?: ReadPage;
  part?: Box[];
}

type Drawings = Pair<Pick<PageData, 'drawing' | 'look'>>;

/** Draws consecutive pages, as many by one process a side as their size allows. A page's drawings last until the next is asked for. */
export async function* drawInTurn<Page extends Wanted>(
  pages: AsyncIterable<Page> | Page[],
  comparison: Comparison,
): AsyncGenerator<{ page: Page; drawings: Drawings; isFirst: boolean }> {
  async function* draw(together: Page[]): ReturnType<typeof drawInTurn<Page>> {
    for (const [index, drawings] of (await drawTogether(together, comparison)).entries()) {
      yield { page: together[index] as Page, drawings, isFirst: index === 0 };
      discard(SIDES.flatMap((side) => [drawings[side].drawing, drawings[side].look]));
    }
  }
  const waiting: Page[] = [];
  for await (const page of pages) {
    if (!canDrawTogether([...waiting, page], comparison.settings)) yield* draw(waiting.splice(0));
    waiting.push(page);
  }
  yield* draw(waiting);
}

function canDrawTogether(pages: Wanted[], settings: Settings): boolean {
  const band = bandOf(pages, lookDpi(settings), settings);
  const pixels = pages.map(({ data }) => {
    const whole = Math.max(...SIDES.map((side) => pixelsOfPage(data[side].size ?? { width: 0, height: 0 }, settings)));
    return band && data.original.size
      ? band.height * toPixels(boxOf(data.original.size), lookDpi(settings)).width
      : whole;
  });
  return pages.length === 1 || pixels.reduce((sum, each) => sum + each) <= RUN_PIXELS;
}

async function drawTogether(pages: Wanted[], { documents, settings }: Comparison): Promise<Drawings[]> {
  const { checks, keepRendered, frames, dpi } = settings;
  const drawn = await awaitSides(async (side) => {
    const [first, size] = [pages[0]?.pair[`${side}_page`], pages[0]?.data[side].size];
    if (!first) return [];
    // A page that is refused stands alone in its run.
    const unknown = size && sizeRefusal(size, settings);
    const draw = async (at: number, format: FrameFormat): Promise<Answer<Drawing>[]> =>
      unknown
        ? [{ unknown }]
        : documents[side].draw(first, pages.length, { dpi: at, format, band: bandOf(pages, at, settings) });
    return Promise.all([
      checks.includes('pixels') || keepRendered !== undefined
        ? draw(dpi, keepRendered === undefined ? frames : 'png')
        : undefined,
      lookDpi(settings) === dpi ? undefined : draw(lookDpi(settings), frames),
    ]);
  });
  return pages.map((_, index) =>
    mapSides((side) => {
      const [drawings, looks = drawings] = drawn[side];
      return { drawing: drawings?.[index], look: looks?.[index] };
    }),
  );
}

/** The rows that hold the parts of all the pages, and all that the kernels read around them. */
function bandOf(pages: Wanted[], dpi: number, settings: Settings): Rows | undefined {
  const size = pages[0]?.data.original.size;
  if (!size || pages.some(({ part, data }) => !part || !sameData(data.original.size, size))) return undefined;
  const page = toPixels(boxOf(size), dpi);
  const boxes = pages.flatMap(({ part = [] }) => part);
  if (boxes.length === 0) return { y: 0, height: 0 };
  const rows = grow(toPixels(clip(boundsOf(boxes), boxOf(size)), dpi), readingReach(settings, dpi));
  const { y, height } = clip(rows, page);
  return height <= WIDEST_BAND * page.height ? { y, height } : undefined;
}
