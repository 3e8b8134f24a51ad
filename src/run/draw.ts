import type { PageData } from '../checks/evidence.js';
import { lookDpi, sizeRefusal } from '../checks/pixels/resolution.js';
import type { Comparison } from '../comparison.js';
import type { Drawing } from '../document/document.js';
import { discard } from '../document/frame-files.js';
import type { Answer } from '../model/answer.js';
import type { FrameFormat } from '../model/frames.js';
import { awaitSides, mapSides, type Pair, SIDES } from '../model/sides.js';
import type { DrawingRun, Wanted } from './drawing-run.js';

type Drawings = Pair<Pick<PageData, 'drawing' | 'look'>>;

/** Draws a run, and gives its pages one by one. A page's drawings last until the next is asked for. */
export async function* drawInTurn(
  run: DrawingRun,
  comparison: Comparison,
): AsyncGenerator<{ page: Wanted; drawings: Drawings; isFirst: boolean }> {
  for (const [index, drawings] of (await drawTogether(run, comparison)).entries()) {
    yield { page: run.pages[index] as Wanted, drawings, isFirst: index === 0 };
    discard(SIDES.flatMap((side) => [drawings[side].drawing, drawings[side].look]));
  }
}

async function drawTogether(run: DrawingRun, { documents, settings }: Comparison): Promise<Drawings[]> {
  const { pages } = run;
  const { checks, keepRendered, frames, dpi } = settings;
  const drawn = await awaitSides(async (side) => {
    const [first, size] = [pages[0]?.pair[`${side}_page`], pages[0]?.data[side].size];
    if (!first) return [];
    // A page that is refused stands alone in its run.
    const unknown = size && sizeRefusal(size, settings);
    const draw = async (at: number, format: FrameFormat): Promise<Answer<Drawing>[]> =>
      unknown ? [{ unknown }] : documents[side].draw(first, pages.length, { dpi: at, format, band: run.band(at) });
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
