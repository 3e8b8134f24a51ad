import type { PageData } from '../checks/evidence.js';
import type { Comparison } from '../comparison.js';
import { known } from '../model/answer.js';
import { type PagePair, type PageResult, pagesOf } from '../model/report.js';
import { awaitSides, both, mapSides, type Pair, SIDES } from '../model/sides.js';
import { InOrder, later } from '../runtime/in-order.js';
import { drawInTurn } from './draw.js';
import { DrawingRun, drawingRuns, type Wanted } from './drawing-run.js';
import { pairWords, readRun, withPairing } from './gather.js';
import { wantsPictures } from './image-folders.js';
import { identicalResult, judgePage, readPage } from './page.js';
import { mayDrawPart, partToDraw } from './parts.js';
import type { Plan } from './plan.js';
import { cutRuns, longestRun } from './runs.js';

/** Pages are read this many at a time, and one such chunk ahead, so that drawing starts while the rest are read. */
const CHUNK = 24;

interface Schedule extends Comparison {
  plan: Plan;
  /** Set once no more results are wanted, so that queued work is dropped. */
  stopped: boolean;
  /** The pairs that are proven alike. They are drawn only if their images are to be kept. */
  same: Set<PagePair>;
}

/** Judges the pairs, as many at once as the workspace allows, and yields their results in order. */
export async function* judgePages(plan: Plan, comparison: Comparison): AsyncGenerator<PageResult> {
  const schedule = { ...comparison, plan, stopped: false, same: new Set<PagePair>() };
  try {
    const early = comparison.settings.failFast ? await firstTextFailure(schedule) : undefined;
    if (early) return yield early;
    const results = new InOrder<PagePair, PageResult>(plan.pairs);
    startRuns(schedule, results).catch((error: unknown) => results.fail(error));
    for await (const result of results) {
      yield result;
      if (comparison.settings.failFast && result.level !== null) return;
    }
  } finally {
    schedule.stopped = true;
  }
}

/** Reads on only once the last run has had its turn, so that few display lists wait in memory. */
async function startRuns(schedule: Schedule, results: InOrder<PagePair, PageResult>): Promise<void> {
  const { workspace, plan } = schedule;
  const skip = (pair: PagePair): void => results.set(pair, identicalResult(pair, schedule));
  for await (const run of drawingRuns(wantedPages(schedule, skip), plan.pairs.length, schedule)) {
    await new Promise<void>((begin) => {
      const work = (): Promise<PageResult[]> => {
        begin();
        return judgeRun(run, schedule);
      };
      const judged = later(workspace.batch(work, run.kind));
      judged.catch(begin);
      for (const [index, { pair }] of run.pages.entries()) {
        const own = judged.then((all) => (schedule.same.has(pair) ? identicalResult(pair, schedule) : all[index]));
        results.set(pair, own as Promise<PageResult>);
      }
    });
  }
}

/** Gives null for each pair that is skipped. */
async function* wantedPages(schedule: Schedule, skip: (pair: PagePair) => void): AsyncGenerator<Wanted | null> {
  const { pairs } = schedule.plan;
  const chunkAt = (start: number): PagePair[] => pairs.slice(start, start + CHUNK);
  let next = readChunk(chunkAt(0), schedule);
  for (let start = 0; start < pairs.length; start += CHUNK) {
    const read = await next;
    next = later(readChunk(chunkAt(start + CHUNK), schedule));
    for (const pair of chunkAt(start)) {
      if (schedule.stopped) return;
      const data = read.get(pair);
      if (!data) skip(pair);
      yield data ? await toWanted(pair, await data, schedule) : null;
    }
  }
}

/** Ends once the pairs that need reading are known, and their reading has been asked for. */
async function readChunk(pairs: PagePair[], schedule: Schedule): Promise<Map<PagePair, Promise<Pair<PageData>>>> {
  const { settings, same } = schedule;
  // A page that moved has failed, and reports show it.
  const unmoved = pairs.filter(({ pairing }) => pairing !== 'moved' || !wantsPictures(settings));
  for (const pair of await sameSource(unmoved, schedule)) same.add(pair);
  const wanted = pairs.filter((pair) => !same.has(pair) || settings.keepRendered !== undefined);
  return new Map(
    cutRuns(wanted, CHUNK, schedule).flatMap((run) => {
      const read = readRun(run, schedule);
      return run.map((pair, index) => [pair, later(read.then((all) => all[index] as Pair<PageData>))]);
    }),
  );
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

async function toWanted(pair: PagePair, data: Pair<PageData>, schedule: Schedule): Promise<Wanted> {
  if (!mayDrawPart(data, schedule)) return { pair, data };
  const read = await readPage(pair, data, schedule, schedule.plan);
  const evidence = read.evidence && withPairing(read.evidence, schedule.settings);
  return { pair, data, read: { ...read, evidence }, part: partToDraw(evidence, schedule.settings) };
}

async function judgeRun(run: DrawingRun, schedule: Schedule): Promise<PageResult[]> {
  const results: PageResult[] = [];
  if (schedule.stopped) return results;
  for await (const { page, drawings, isFirst } of drawInTurn(run, schedule)) {
    if (schedule.stopped) break;
    // The pairing of a whole page is large, and so is not kept waiting while a run is drawn.
    const read = page.read ?? (await readPage(page.pair, page.data, schedule, schedule.plan));
    const data = mapSides((side) => ({ ...read.data[side], ...drawings[side] }));
    const result = await judgePage(read, data, schedule);
    // Poppler keeps Type 3 glyphs from page to page, and so may have drawn an earlier page's in place of a changed one.
    const stale = !isFirst && SIDES.some((side) => known(data[side].facts)?.fonts.borrowsResources);
    results.push(
      ...(stale && result.verdict === 'PASS' ? await judgeRun(new DrawingRun(page, schedule), schedule) : [result]),
    );
  }
  return results;
}

/** Words cost a fraction of drawing, so the pages where they changed are the quickest way to a failure. */
async function firstTextFailure(schedule: Schedule): Promise<PageResult | undefined> {
  const { settings, documents, plan } = schedule;
  if (!settings.checks.includes('text')) return undefined;
  const same = await sameSource(plan.pairs, schedule);
  const changed = plan.pairs.filter((pair) => pagesOf(pair) && !same.has(pair));
  for (const run of cutRuns(changed, longestRun(plan.pairs.length, 'pages'), schedule)) {
    const words = await awaitSides((side) => documents[side].words(run[0]?.[`${side}_page`] as number, run.length));
    for (const [index, pair] of run.entries()) {
      const { text } = pairWords(
        pair,
        both((side) => known(words[side][index])),
        schedule,
      );
      const result = text.changes.length > 0 ? await judgeAlone(pair, schedule) : undefined;
      if (result?.level) return result;
    }
  }
  return undefined;
}

async function judgeAlone(pair: PagePair, schedule: Schedule): Promise<PageResult | undefined> {
  const [data] = await readRun([pair], schedule);
  const run = new DrawingRun(await toWanted(pair, data as Pair<PageData>, schedule), schedule);
  return (await schedule.workspace.batch(() => judgeRun(run, schedule), run.kind))[0];
}
