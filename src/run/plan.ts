import type { Comparison } from '../comparison.js';
import { CompareError } from '../model/errors.js';
import { includesPage, parsePageList } from '../model/page-list.js';
import { plural, quote } from '../model/printable.js';
import type { PagePair, Problem, Shard } from '../model/report.js';
import { mapSides, type Pair } from '../model/sides.js';
import type { Flow } from '../pairing/reflow/flow.js';
import type { DocumentText, FollowedFlow } from './flow.js';

/** Which pages are compared with which, and what is known before any is. */
export interface Plan {
  /** Those of this shard. */
  pairs: PagePair[];
  /** Those of all shards. */
  chosen: PagePair[];
  problems: Problem[];
  /** Where no page is compared. */
  text?: DocumentText;
  /** The pages were paired by content, which has read their flow. */
  isMatched: boolean;
  /** Reads the changed pages as one text, when it is first asked. */
  flow(): Promise<FollowedFlow | undefined>;
}

export async function planPages(comparison: Comparison): Promise<Plan> {
  const { documents, settings } = comparison;
  const counts = mapSides((side) => documents[side].pages.length);
  const miscounted =
    counts.original !== counts.candidate && settings.pages === undefined && settings.checks.includes('pages');
  const isMatched = settings.matchPages || (miscounted && (settings.html ?? settings.diffPdf) !== undefined);
  if (miscounted && !isMatched) {
    const text = await (await import('./flow.js')).textOfWhole(comparison);
    const isSame = text?.document_text_changes.length === 0 && text.document_text_moves?.length === 0;
    const advice = `${isSame ? 'The running text is the same. ' : ''}Use --match-pages or --html to compare the pages.`;
    return {
      pairs: [],
      chosen: [],
      problems: [countProblem(counts, advice)],
      text,
      isMatched,
      flow: async () => undefined,
    };
  }

  const ranges = parsePageList(settings.pages ?? '1-');
  if (!includesPage(ranges, 1, Math.max(counts.original, counts.candidate))) throw noPages(comparison);
  const { pairs, flow } = isMatched
    ? await (await import('../pairing/match-pages.js')).matchPages(comparison)
    : { pairs: pairByNumber(counts), flow: undefined };
  const isChosen = (pair: Pick<PagePair, 'original_page' | 'candidate_page'>): boolean =>
    includesPage(ranges, pair.original_page ?? pair.candidate_page ?? 0);
  const chosen = pairs.filter(isChosen).slice(0, settings.maxPages);
  if (chosen.length === 0) throw noPages(comparison);

  const countShows = chosen.some((pair) => pair.original_page === null || pair.candidate_page === null);
  const follow = async (matched: Flow | undefined): Promise<FollowedFlow | undefined> => {
    const { flowOfPairs, follow } = await import('./flow.js');
    const found = isMatched ? matched : await flowOfPairs(pairs.filter(isChosen), comparison);
    return found && follow(found, comparison);
  };
  let followed: ReturnType<Plan['flow']> | undefined;
  return {
    pairs: shareOf(chosen, settings.part),
    chosen,
    problems: miscounted && !(countShows && settings.matchPages) ? [countProblem(counts)] : [],
    isMatched,
    flow: () => (followed ??= follow(flow)),
  };
}

function pairByNumber(counts: Pair<number>): PagePair[] {
  return Array.from({ length: Math.max(counts.original, counts.candidate) }, (_, index): PagePair => {
    const page = index + 1;
    if (page > counts.original) return { original_page: null, candidate_page: page, pairing: 'inserted' };
    if (page > counts.candidate) return { original_page: page, candidate_page: null, pairing: 'removed' };
    return { original_page: page, candidate_page: page, pairing: 'paired' };
  });
}

/** Shards take consecutive pages, so that joining their results in turn gives the order of one run. */
function shareOf(pairs: PagePair[], shard: Shard | null): PagePair[] {
  if (!shard) return pairs;
  const edge = (index: number): number => Math.ceil((pairs.length * index) / shard.count);
  return pairs.slice(edge(shard.index - 1), edge(shard.index));
}

function countProblem(counts: Pair<number>, where?: string): Problem {
  const have = `the original has ${plural(counts.original, 'page')} and the candidate ${counts.candidate}`;
  return { level: 'pages', message: `The page counts differ: ${have}.${where ? ` ${where}` : ''}` };
}

function noPages({ documents, settings }: Comparison): CompareError {
  const { original, candidate } = documents;
  const have = `${quote(original.name)} has ${plural(original.pages.length, 'page')} and ${quote(candidate.name)} ${candidate.pages.length}`;
  const numbering = settings.matchPages ? ", and --match-pages goes by the original's numbers" : '';
  return new CompareError(
    'nothing-to-compare',
    `--pages ${quote(settings.pages ?? '')} selects no page: ${have}${numbering}.`,
  );
}
