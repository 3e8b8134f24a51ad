import type { Comparison } from '../comparison.js';
import { type DocumentTextChange, type PagePair, type PageResult, pagesOf, type Report } from '../model/report.js';
import { choosesPages } from '../model/settings.js';
import { mapSides, type Pair, SIDES } from '../model/sides.js';
import { pairBySource } from '../pairing/by-source.js';
import { Pairing } from '../pairing/page-pairs.js';
import { type Flow, readFlow } from '../pairing/reflow/flow.js';
import { type PageReader, pageReader } from '../pairing/reflow/page-flow.js';
import { describeEdit, describeMoves, furnitureChanges, runningText } from '../pairing/reflow/redline.js';

export type DocumentText = Pick<Report, 'document_text_changes' | 'document_text_moves' | 'running_text'>;

/** A flow, ready to be asked about each pair of pages. */
export interface FollowedFlow {
  flow: Flow;
  read: PageReader;
}

/** Reads pages that are paired by number as one text. */
export async function flowOfPairs(pairs: PagePair[], comparison: Comparison): Promise<Flow | undefined> {
  const { documents } = comparison;
  const pairing = new Pairing(mapSides((side) => documents[side].pages.length));
  const whole = pairs.flatMap((pair) => pagesOf(pair) ?? []);
  for (const pages of whole) pairing.link(pages);
  const same = await documents.original.samePages(documents.candidate, whole);
  const skipped = new Set(whole.filter((_, index) => same[index]).map(({ original }) => original));
  const chosen = mapSides((side) => new Set(pairs.map((pair) => pair[`${side}_page`])));
  return readFlow(
    pairing,
    ({ original }) => skipped.has(original),
    (side, page) => chosen[side].has(page),
    comparison,
  );
}

export function follow(flow: Flow, { settings }: Comparison): FollowedFlow {
  // The page on which an edit begins may not be among those that are judged.
  const everywhere = choosesPages(settings) || settings.maxPages !== undefined;
  return { flow, read: pageReader(flow, everywhere) };
}

/** For documents of unequal length: their changed words, with nothing drawn. Undefined if some cannot be read. */
export async function textOfWhole(comparison: Comparison): Promise<DocumentText | undefined> {
  const pairing = new Pairing(mapSides((side) => comparison.documents[side].pages.length));
  await pairBySource(pairing, comparison);
  const inTurn = pairing
    .between(pairing.links(), () => true)
    .flatMap((pages) =>
      pages.original.map((original, index) => ({ original, candidate: pages.candidate[index] ?? 0 })),
    );
  const flow = await readFlow(
    pairing,
    () => true,
    () => true,
    comparison,
  );
  if (!flow || SIDES.every((side) => flow.diff.tokens[side].length === 0)) return undefined;
  return { document_text_changes: changesOf(flow, inTurn), document_text_moves: describeMoves(flow.diff) };
}

/** What the flow adds to the results of some pages. Where no text left its place, those say it all. */
export function textOfResults(
  flow: Flow,
  chosen: PagePair[],
  results: PageResult[],
  withPictures: boolean,
): DocumentText {
  const { diff } = flow;
  const byPage = mapSides((side) => new Map(results.map((result) => [result[`${side}_page`], result])));
  const fails = (change: DocumentTextChange): boolean => {
    const result = change.candidate_page
      ? byPage.candidate.get(change.candidate_page)
      : byPage.original.get(change.original_page);
    const own = result?.text_changes.find((each) => SIDES.every((side) => each[side] === change[side]));
    return result !== undefined && result.verdict !== 'PASS' && own?.fails !== false;
  };
  const changes = changesOf(
    flow,
    chosen.flatMap((pair) => pagesOf(pair) ?? []),
  ).filter(fails);
  const moves = describeMoves(diff).filter(
    ({ places }) => byPage.candidate.get(places.candidate[0]?.page ?? 0)?.in_flow,
  );
  const hasFlowed = flow.groups.length + diff.moves.length > 0;
  return {
    document_text_changes: hasFlowed ? changes : [],
    ...(moves.length > 0 && { document_text_moves: moves }),
    ...(withPictures &&
      changes.length + moves.length > 0 &&
      diff.edits.length + moves.length > 0 && { running_text: runningText(diff) }),
  };
}

function changesOf(flow: Flow, pairs: Pair<number>[]): DocumentTextChange[] {
  return [...flow.diff.edits.map((edit) => describeEdit(edit, flow.diff)), ...furnitureChanges(flow, pairs)];
}
