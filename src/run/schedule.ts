import type { Comparison } from '../comparison.js';
import { known } from '../model/answer.js';
import { type PagePair, type PageResult, pagesOf } from '../model/report.js';
import { awaitSides, both, mapSides, SIDES } from '../model/sides.js';
import { drawInTurn, type Wanted } from './draw.js';
import { pairWords, readRun } from './gather.js';
import { wantsPictures } from './image-folders.js';
import { identicalResult, judgePage, readPage } from './page.js';
import { mayDrawPart, partToDraw } from './parts.js';
import type { Plan } from './plan.js';
import { cutRuns, isLarge } from './runs.js';

/** Fingerprints are asked for this many pages at a time, so that drawing starts while the rest are read. */
const CHUNK = 24;
/** The reader keeps the lists of pages that differ for about so many chunks, and would have to read later ones twice. */
const AHEAD = 5;

interface Schedule extends Comparison {
  plan: Plan;
  total: number;
  /** Set once no more results are wanted, so that queued work is dropped. */
  stopped: boolean;
}

/** Judges the pairs, as many at once as the workspace allows, and yields their results in order. */
export async function* judgePages(plan: Plan, comparison: Comparison): AsyncGenerator<PageResult> {
  const { pairs } = plan;
  const schedule = { ...comparison, plan, total: pairs.length, stopped: false };
  try {
    const early = comparison.settings.failFast ? await firstTextFailure(pairs, schedule) : undefined;
    if (early) return yield early;
    const chunks: Promise<Promise<PageResult>[]>[] = [];
    for (let start = 0; start < pairs.length; start += CHUNK) {
      const turn = Promise.all([chunks.at(-1), chunks.at(-AHEAD)?.then((results) => Promise.all(results))]);
      chunks.push(
        later(turn.then(() => (schedule.stopped ? [] : startChunk(pairs.slice(start, start + CHUNK), schedule)))),
      );
    }
    for (const chunk of chunks) {
      for (const pending of await chunk) {
        const result = await pending;
        yield result;
        if (comparison.settings.failFast && result.level !== null) return;
      }
    }
  } finally {
    schedule.stopped = true;
  }
}

async function startChunk(pairs: PagePair[], schedule: Schedule): Promise<Promise<PageResult>[]> {
  const { settings } = schedule;
  // A page that moved has failed, and reports show it.
  const same = await sameSource(
    pairs.filter(({ pairing }) => pairing !== 'moved' || !wantsPictures(settings)),
    schedule,
  );
  const wanted = pairs.filter((pair) => !same.has(pair) || settings.keepRendered !== undefined);
  const drawn = new Map<PagePair, Promise<PageResult>>();
  for (const run of cutRuns(wanted, schedule.total, schedule)) {
    const results = judgeRun(run, schedule);
    for (const [index, pair] of run.entries()) drawn.set(pair, later(results.then((all) => all[index] as PageResult)));
  }
  const settle = async (pair: PagePair): Promise<PageResult> => {
    const result = await drawn.get(pair);
    return same.has(pair) ? identicalResult(pair, schedule) : (result as PageResult);
  };
  return pairs.map((pair) => later(settle(pair)));
}

/** The pairs whose pages are made of the same objects. */
async function sameSource(pairs: PagePair[], { documents, settings }: Comparison): Promise<Set<PagePair>> {
  if (settings.renderAll || !settings.checks.includes('pixels')) return new Set();
  const whole = pairs.filter((pair) => pagesOf(pair));
  const same = await documents.original.samePages(
    documents.candidate,
    whole.flatMap((pair) => pagesOf(pair) ?? []),
  );
  return new Set(whole.filter((_, index) => same[index]));
}

function judgeRun(run: PagePair[], schedule: Schedule): Promise<PageResult[]> {
  const work = async (): Promise<PageResult[]> =>
    schedule.stopped ? [] : judgeInTurn(readInTurn(run, schedule), schedule);
  return schedule.workspace.batch(work, isLarge(run, schedule) ? 'large' : 'usual');
}

async function* readInTurn(run: PagePair[], schedule: Schedule): AsyncGenerator<Wanted> {
  for (const [index, data] of (await readRun(run, schedule)).entries()) {
    if (schedule.stopped) return;
    const pair = run[index] as PagePair;
    const read = mayDrawPart(data, schedule) ? await readPage(pair, data, schedule, schedule.plan) : undefined;
    yield { pair, data, read, part: partToDraw(read?.evidence, schedule.settings) };
  }
}

async function judgeInTurn(pages: AsyncIterable<Wanted> | Wanted[], schedule: Schedule): Promise<PageResult[]> {
  const results: PageResult[] = [];
  for await (const { page, drawings, isFirst } of drawInTurn(pages, schedule)) {
    if (schedule.stopped) break;
    // The pairing of a whole page is large, and so is not kept waiting while a run is drawn.
    const read = page.read ?? (await readPage(page.pair, page.data, schedule, schedule.plan));
    const data = mapSides((side) => ({ ...read.data[side], ...drawings[side] }));
    const result = await judgePage(read, data, schedule);
    // Poppler keeps Type 3 glyphs from page to page, and so may have drawn an earlier page's in place of a changed one.
    const stale = !isFirst && SIDES.some((side) => known(data[side].facts)?.fonts.borrowsResources);
    results.push(...(stale && result.verdict === 'PASS' ? await judgeInTurn([page], schedule) : [result]));
  }
  return results;
}

/** Words cost a fraction of drawing, so the pages where they changed are the quickest way to a failure. */
async function firstTextFailure(pairs: PagePair[], schedule: Schedule): Promise<PageResult | undefined> {
  if (!schedule.settings.checks.includes('text')) return undefined;
  const same = await sameSource(pairs, schedule);
  for (const run of cutRuns(
    pairs.filter((pair) => pagesOf(pair) && !same.has(pair)),
    pairs.length,
    schedule,
  )) {
    const words = await awaitSides((side) =>
      schedule.documents[side].words(run[0]?.[`${side}_page`] as number, run.length),
    );
    for (const [index, pair] of run.entries()) {
      const { text } = pairWords(
        pair,
        both((side) => known(words[side][index])),
        schedule,
      );
      const [result] = text.changes.length > 0 ? await judgeRun([pair], schedule) : [];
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
