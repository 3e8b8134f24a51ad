import { type Drawing, discard, drawPages } from '../document/pdf/poppler/frames.js';
import { listWords, type WordListing } from '../document/pdf/poppler/words.js';
import type { Size } from '../model/box.js';
import type { PagePair } from '../model/report.js';
import { awaitSides, mapSides, type Pair, SIDES, type Side } from '../model/sides.js';
import type { Comparison } from './comparison.js';
import { pageOn, sizeOn } from './results.js';
import { lookDpi, sizeRefusal } from './sizes.js';

/** What Poppler gives for one side of a page. What was not needed is missing. */
export interface Material {
  /** At `--dpi`. */
  drawing?: Drawing;
  /** At the resolution of the first look; often the same drawing. */
  look?: Drawing;
  words?: WordListing;
}

/** Draws a run of consecutive pages and lists their words, both sides at once. */
export async function gather(run: PagePair[], comparison: Comparison): Promise<Pair<Material>[]> {
  const { settings } = comparison;
  const draws = comparison.checks('pixels') || settings.keepRendered !== undefined;
  const [drawings, looks, words] = await Promise.all([
    draws ? awaitSides((side) => draw(side, run, settings.dpi, comparison)) : undefined,
    lookDpi(settings) === settings.dpi
      ? undefined
      : awaitSides((side) => draw(side, run, lookDpi(settings), comparison)),
    comparison.checks('text') || settings.ignoreText.length > 0 ? gatherWords(run, comparison) : undefined,
  ]);
  return run.map((_, index) =>
    mapSides((side) => ({
      drawing: drawings?.[side][index],
      look: (looks ?? drawings)?.[side][index],
      words: words?.[side][index],
    })),
  );
}

export function gatherWords(
  run: PagePair[],
  { documents, settings, workspace }: Comparison,
): Promise<Pair<WordListing[]>> {
  return awaitSides(async (side) => {
    const first = pageOn(side, run[0] as PagePair);
    return first === null ? [] : listWords(documents[side].file, first, run.length, settings.timeout, workspace);
  });
}

export function release(materials: Pair<Material>): void {
  discard(
    SIDES.flatMap((side) =>
      [...new Set([materials[side].drawing, materials[side].look])].flatMap((each) => each ?? []),
    ),
  );
}

async function draw(side: Side, run: PagePair[], dpi: number, comparison: Comparison): Promise<Drawing[]> {
  const { documents, settings, workspace } = comparison;
  const first = pageOn(side, run[0] as PagePair);
  if (first === null) return [];
  const stored = side === 'original' && comparison.stored?.drawing;
  if (stored) return run.map((_, index) => stored(first + index));
  const failure = sizeRefusal(sizeOn(side, run[0] as PagePair, comparison) as Size, settings);
  if (failure) return [{ frame: null, failure, hard: false, messages: [] }];
  const format = settings.keepRendered !== undefined && dpi === settings.dpi ? 'png' : settings.frames;
  return drawPages(documents[side], first, run.length, { dpi, format, timeoutSeconds: settings.timeout }, workspace);
}
