import type { PagePair, PageResult } from '../model/report.js';
import { mapSides, SIDES } from '../model/sides.js';
import { sameLength } from '../runtime/bytes.js';
import type { Comparison } from './comparison.js';
import { gather, gatherWords, release } from './gather.js';
import { wantsPictures } from './image-folders.js';
import { judgePage } from './page.js';
import { identicalResult, pagesOf } from './results.js';
import { cutRuns, isLarge } from './runs.js';
import { readText } from './text.js';

/** Fingerprints are asked for this many pages at a time, so that drawing starts while the rest are read. */
const CHUNK = 24;
/** Drawing this many pages is quicker than starting the object reader. */
const FEW_PAGES = 2;

let comparisons = 0;

/** Judges the pairs, as many at once as the workspace allows, and yields their results in order. */
export async function* judgePages(pairs: PagePair[], comparison: Comparison): AsyncGenerator<PageResult> {
  // A process that compares again has a use for a warm reader. Files of one length mostly differ only in dates and IDs.
  const { original, candidate } = mapSides((side) => comparison.documents[side].file.path);
  const drawFirst = comparisons++ === 0 && pairs.length <= FEW_PAGES && !sameLength(original, candidate);
  const early = comparison.settings.failFast ? await firstTextFailure(pairs, comparison) : undefined;
  if (early) return yield early;
  const chunks: Promise<Promise<PageResult>[]>[] = [];
  for (let start = 0; start < pairs.length; start += CHUNK) {
    chunks.push(later(startChunk(pairs.slice(start, start + CHUNK), pairs.length, drawFirst, comparison)));
  }
  for (const chunk of chunks) {
    for (const pending of await chunk) {
      const result = await pending;
      yield result;
      if (comparison.settings.failFast && result.level !== null) return;
    }
  }
}

async function startChunk(
  pairs: PagePair[],
  total: number,
  drawFirst: boolean,
  comparison: Comparison,
): Promise<Promise<PageResult>[]> {
  // A page that moved has failed, and reports show it.
  const skippable = wantsPictures(comparison.settings) ? pairs.filter(({ pairing }) => pairing !== 'moved') : pairs;
  const same = drawFirst ? new Set<PagePair>() : await sameSource(skippable, comparison);
  const skipped = comparison.settings.keepRendered === undefined ? same : new Set<PagePair>();
  const drawn = new Map<PagePair, Promise<PageResult>>();
  for (const run of cutRuns(
    pairs.filter((pair) => !skipped.has(pair)),
    total,
    comparison,
  )) {
    const results = judgeRun(run, comparison);
    for (const [index, pair] of run.entries()) drawn.set(pair, later(results.then((all) => all[index] as PageResult)));
  }
  const settle = async (pair: PagePair): Promise<PageResult> => {
    const result = await drawn.get(pair);
    // The report must not show which came first, the drawing or the fingerprint.
    const unchanged =
      same.has(pair) || (drawFirst && result?.level === null && (await sameSource([pair], comparison)).has(pair));
    return result && !unchanged ? result : identicalResult(pair, comparison);
  };
  return pairs.map((pair) => later(settle(pair)));
}

/** The pairs whose pages are made of the same objects. */
async function sameSource(pairs: PagePair[], comparison: Comparison): Promise<Set<PagePair>> {
  const sources = await comparison.sources();
  if (comparison.settings.renderAll || !comparison.checks('pixels')) return new Set();
  const whole = pairs.filter((pair) => pagesOf(pair));
  if (comparison.sameBytes) return new Set(whole.filter((pair) => pair.original_page === pair.candidate_page));
  const same = await sources.samePages(whole.flatMap((pair) => pagesOf(pair) ?? []));
  return new Set(whole.filter((_, index) => same[index]));
}

function judgeRun(run: PagePair[], comparison: Comparison): Promise<PageResult[]> {
  const work = async (): Promise<PageResult[]> => (comparison.stopped ? [] : judgeTogether(run, comparison));
  return comparison.workspace.batch(work, isLarge(run, comparison) ? 'large' : 'usual');
}

async function judgeTogether(run: PagePair[], comparison: Comparison): Promise<PageResult[]> {
  const results: PageResult[] = [];
  for (const [index, materials] of (await gather(run, comparison)).entries()) {
    const pair = run[index] as PagePair;
    const result = comparison.stopped ? undefined : await judgePage(pair, materials, comparison);
    release(materials);
    // Poppler keeps Type 3 glyphs from page to page, and so may have drawn an earlier page's in place of a changed one.
    const stale = index > 0 && result?.verdict === 'PASS' && (await borrowsResources(pair, comparison));
    if (result) results.push(...(stale ? await judgeTogether([pair], comparison) : [result]));
  }
  return results;
}

async function borrowsResources(pair: PagePair, comparison: Comparison): Promise<boolean> {
  const pages = pagesOf(pair);
  const facts = pages && (await comparison.inspect(pages));
  return SIDES.some((side) => facts?.[side].fonts.borrowsResources);
}

/** Words cost a fraction of drawing, so the pages where they changed are the quickest way to a failure. */
async function firstTextFailure(pairs: PagePair[], comparison: Comparison): Promise<PageResult | undefined> {
  if (!comparison.checks('text')) return undefined;
  const same = await sameSource(pairs, comparison);
  for (const run of cutRuns(
    pairs.filter((pair) => !same.has(pair)),
    pairs.length,
    comparison,
  )) {
    const words = await gatherWords(run, comparison);
    for (const [index, pair] of run.entries()) {
      const { text } = await readText(
        pair,
        mapSides((side) => ({ words: words[side][index] })),
        comparison,
      );
      const [result] = text.changes.length > 0 ? await judgeRun([pair], comparison) : [];
      if (result?.level) return result;
    }
  }
  return undefined;
}

/** Results are awaited in page order; one that rejects before its turn must not count as unhandled. */
function later<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => undefined);
  return promise;
}
