import { lookDpi, pixelsOfPage, readingReach } from '../checks/pixels/resolution.js';
import type { Comparison } from '../comparison.js';
import { type Box, boundsOf, boxOf, clip, grow, type Size, toPixels } from '../model/box.js';
import type { Rows } from '../model/frames.js';
import { sameData } from '../model/same-data.js';
import type { Settings } from '../model/settings.js';
import { SIDES } from '../model/sides.js';
import type { ReadPage } from './page.js';
import { isLarge, longestRun, mayFollow, RUN_PIXELS } from './runs.js';

/** A band of more than this share of a page saves too little. */
const WIDEST_BAND = 0.8;

/** A page, and the boxes of it that must be drawn, if not all. */
export interface Wanted extends Pick<ReadPage, 'pair' | 'data'> {
  /** Set if its lists had to be paired to find the part. */
  read?: ReadPage;
  part?: Box[];
}

/** The size that all pages of a run have, and the box, if any, that holds all their parts. */
interface Parts {
  size: Size;
  boxes: Box[];
}

/** Consecutive pages, for one process a side to draw. */
export class DrawingRun {
  readonly pages: Wanted[];
  /** Undefined if the whole pages are needed. */
  private parts: Parts | undefined;
  private wholePixels: number;

  constructor(
    first: Wanted,
    private readonly comparison: Pick<Comparison, 'documents' | 'settings'>,
  ) {
    const { size } = first.data.original;
    this.pages = [first];
    this.parts = first.part && size ? { size, boxes: first.part } : undefined;
    this.wholePixels = pixelsOf(first, comparison.settings);
  }

  get kind(): 'large' | 'usual' {
    return isLarge((this.pages[0] as Wanted).pair, this.comparison) ? 'large' : 'usual';
  }

  /** Takes the next of a document's `total` pages, if there is room for it. */
  add(page: Wanted, total: number): boolean {
    const { pages, comparison } = this;
    const { settings } = comparison;
    if (!mayFollow((pages.at(-1) as Wanted).pair, page.pair, comparison)) return false;
    const parts = this.parts && joined(this.parts, page);
    const band = bandOf(parts, lookDpi(settings), settings);
    const wholePixels = this.wholePixels + pixelsOf(page, settings);
    const pixels = band ? band.width * band.height * (pages.length + 1) : wholePixels;
    if (pixels > RUN_PIXELS || pages.length >= longestRun(total, band ? 'bands' : 'pages')) return false;
    pages.push(page);
    this.parts = parts;
    this.wholePixels = wholePixels;
    return true;
  }

  /** The rows that hold the parts of all the pages, and all that the kernels read around them. */
  band(dpi: number): Rows | undefined {
    const box = bandOf(this.parts, dpi, this.comparison.settings);
    return box && { y: box.y, height: box.height };
  }
}

/** Gathers pages into runs. Null stands for a page that is not drawn, so that the run before it need not wait. */
export async function* drawingRuns(
  pages: AsyncIterable<Wanted | null> | Wanted[],
  total: number,
  comparison: Pick<Comparison, 'documents' | 'settings'>,
): AsyncGenerator<DrawingRun> {
  let run: DrawingRun | null = null;
  let drawn = 0;
  for await (const page of pages) {
    // Where the first failure ends the work, runs begin short.
    if (page && run?.add(page, comparison.settings.failFast ? Math.min(total, 4 * drawn) : total)) continue;
    if (run) yield run;
    drawn += run?.pages.length ?? 0;
    run = page && new DrawingRun(page, comparison);
  }
  if (run) yield run;
}

function joined({ size, boxes }: Parts, { part, data }: Wanted): Parts | undefined {
  if (!part || !sameData(data.original.size, size)) return undefined;
  const all = boxes.concat(part);
  return { size, boxes: all.length > 0 ? [boundsOf(all)] : [] };
}

function bandOf(parts: Parts | undefined, dpi: number, settings: Settings): Box | undefined {
  if (!parts) return undefined;
  const page = toPixels(boxOf(parts.size), dpi);
  if (parts.boxes.length === 0) return { ...page, height: 0 };
  const rows = grow(toPixels(clip(boundsOf(parts.boxes), boxOf(parts.size)), dpi), readingReach(settings, dpi));
  const band = clip(rows, page);
  return band.height <= WIDEST_BAND * page.height ? band : undefined;
}

function pixelsOf({ data }: Wanted, settings: Settings): number {
  return Math.max(...SIDES.map((side) => pixelsOfPage(data[side].size ?? { width: 0, height: 0 }, settings)));
}
