import { groupBy } from '../../model/groups.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import { countShared, hashBag } from './hashes.js';
import { type Body, type Excerpt, type Span, Stream } from './stream.js';
import { diffStreams, type Kept } from './stream-diff.js';

/** Fewer equal words in a row than this may be chance. */
const PASSAGE = 6;
/** So few equal words between two changes read better as part of one. */
const ISLAND = 2;
/** Words that must have changed page before it counts as reflow. */
const LEAST_FLOW = 2;

export interface Flow {
  /** Pages among which the same text is broken differently. */
  groups: Pair<number[]>[];
  /** Words that stand where others stood. */
  changes: Pair<Excerpt[]>[];
}

interface Linked {
  pages: Pair<Set<Body>>;
  keptWords: number;
}

/** Reads consecutive pages as one text. `partners` are the candidate's pages that the original's are paired with so far. */
export function followFlow(bodies: Pair<Body[]>, partners: Map<number, number>): Flow {
  const streams = mapSides((side) => new Stream(bodies[side]));
  const kept = diffStreams(mapSides((side) => streams[side].hashes));
  alignWithBreaks(kept, streams);
  const candidates = new Map(bodies.candidate.map((body) => [body.page, body]));
  const keptInPair = (body: Body): number => {
    const partner = candidates.get(partners.get(body.page) ?? 0);
    return partner ? countShared(body.hashes.toSorted(), partner.hashes.toSorted()) : 0;
  };
  // Pages made from one template share passages too, but reading them as one text explains no more than pairing did.
  const groups = linkPages(kept, streams).filter(({ pages, keptWords }) => {
    const spansPages = SIDES.some((side) => pages[side].size > 1);
    return spansPages && keptWords >= [...pages.original].reduce((sum, body) => sum + keptInPair(body), LEAST_FLOW);
  });
  return {
    groups: groups.map(({ pages }) => mapSides((side) => [...pages[side]].map(({ page }) => page))),
    changes: withoutFloats(gapsBetween(kept, streams), streams).map((gap) =>
      mapSides((side) => streams[side].excerpts(gap[side])),
    ),
  };
}

/** Added text that begins like what follows it can be placed in several ways. The one that opens a page or line is meant. */
function alignWithBreaks(kept: Kept[], streams: Pair<Stream>): void {
  for (const [index, after] of kept.entries()) {
    const before = kept[index - 1];
    const [side, other] = SIDES.filter((each) => before && before[each] + before.count < after[each]);
    if (!before || !side || other) continue;
    const { hashes, opens } = streams[side];
    const [start, end] = [before[side] + before.count, after[side]];
    const worth = (back: number): number => (opens[start - back] as number) + (opens[end - back] as number);
    let best = 0;
    for (let back = 1; back <= before.count && hashes[start - back] === hashes[end - back]; back++)
      if (worth(back) > worth(best)) best = back;
    before.count -= best;
    after.count += best;
    for (const each of SIDES) after[each] -= best;
  }
}

/** Groups the pages that passages run through. */
function linkPages(kept: Kept[], streams: Pair<Stream>): Linked[] {
  const groups: Linked[] = [];
  for (const run of kept) {
    for (let index = 0; index < run.count; index++) {
      const original = streams.original.bodyAt(run.original + index);
      const candidate = streams.candidate.bodyAt(run.candidate + index);
      const last = groups.at(-1)?.pages;
      if (run.count >= PASSAGE) {
        if (!last?.original.has(original) && !last?.candidate.has(candidate))
          groups.push({ pages: mapSides(() => new Set()), keptWords: 0 });
        groups.at(-1)?.pages.original.add(original);
        groups.at(-1)?.pages.candidate.add(candidate);
      }
      const group = groups.at(-1);
      if (group?.pages.original.has(original)) group.keptWords++;
    }
  }
  return groups;
}

function gapsBetween(kept: Kept[], streams: Pair<Stream>): Pair<Span>[] {
  const end = { ...mapSides((side) => streams[side].hashes.length), count: 0 };
  const isIsland = (run: Kept): boolean =>
    run.count <= ISLAND &&
    SIDES.some((side) => run[side] > 0) &&
    SIDES.some((side) => run[side] + run.count < end[side]);
  let from = mapSides(() => 0);
  return [...kept.filter((run) => !isIsland(run)), end].flatMap((run) => {
    const gap = mapSides((side) => ({ from: from[side], to: run[side] }));
    from = mapSides((side) => run[side] + run.count);
    return SIDES.every((side) => isEmpty(gap[side])) ? [] : gap;
  });
}

/** A footnote or a caption that keeps to its page is removed from one place of the running text and added in another. */
function withoutFloats(gaps: Pair<Span>[], streams: Pair<Stream>): Pair<Span>[] {
  const lone = mapSides((side) =>
    groupBy(
      gaps.filter((gap) => SIDES.every((each) => isEmpty(gap[each]) !== (each === side))),
      (gap) => hashBag(streams[side].hashes.subarray(gap[side].from, gap[side].to)),
    ),
  );
  const floats = new Set(
    [...lone.original].flatMap(([words, removed]) => {
      const added = lone.candidate.get(words) ?? [];
      return [...removed.slice(0, added.length), ...added.slice(0, removed.length)];
    }),
  );
  return gaps.filter((gap) => !floats.has(gap));
}

function isEmpty({ from, to }: Span): boolean {
  return from === to;
}
