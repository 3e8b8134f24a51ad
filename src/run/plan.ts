import type { Comparison } from '../comparison.js';
import { spellSize } from '../model/box.js';
import { CompareError } from '../model/errors.js';
import { includesPage, pairListed, parsePageList, withLast } from '../model/page-list.js';
import { plural, quote } from '../model/printable.js';
import type { PagePair, Problem, Shard } from '../model/report.js';
import { choosesPages } from '../model/settings.js';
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
    counts.original !== counts.candidate && !choosesPages(settings) && settings.checks.includes('pages');
  // Text is followed through whole pages, and so would bring in what lies outside the boxes.
  const hasFlow = settings.only.length === 0;
  const isMatched = settings.matchPages || (miscounted && (settings.html ?? settings.diffPdf) !== undefined);
  if (miscounted && !isMatched) {
    const text = hasFlow ? await (await import('./flow.js')).textOfWhole(comparison) : undefined;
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

  const listed = pairListed(settings, counts);
  if (listed.length === 0) throw noPages(comparison);
  const { pairs, flow } = isMatched
    ? await (await import('../pairing/match-pages.js')).matchPages(comparison)
    : { pairs: listed, flow: undefined };
  const wanted = isMatched ? pairs.filter(listTest(settings.pages, counts)) : pairs;
  if (wanted.length === 0) throw noPages(comparison);
  const chosen = wanted.filter((pair) => comparison.masks?.boxes.leavesSome(pair) ?? true).slice(0, settings.maxPages);
  if (chosen.length === 0) throw noBoxes(comparison);

  const countShows = chosen.some((pair) => pair.original_page === null || pair.candidate_page === null);
  const follow = async (matched: Flow | undefined): Promise<FollowedFlow | undefined> => {
    if (!hasFlow) return undefined;
    const { flowOfPairs, follow } = await import('./flow.js');
    const found = isMatched ? matched : await flowOfPairs(wanted, comparison);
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

/** Matched pages go by the original's numbers, and those that it lacks by the candidate's. */
function listTest(list = '1-', counts: Pair<number>): (pair: PagePair) => boolean {
  const ranges = mapSides((side) => withLast(parsePageList(list), counts[side]));
  return ({ original_page, candidate_page }) =>
    original_page ? includesPage(ranges.original, original_page) : includesPage(ranges.candidate, candidate_page ?? 0);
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

function noBoxes({ documents: { original }, settings: { only, ignore } }: Comparison): CompareError {
  const [size] = original.pages;
  const has = `${quote(original.name)} has ${plural(original.pages.length, 'page')}${size ? `, the first of ${spellSize(size)}` : ''}`;
  const cause = `--only ${only.map(quote).join(', ')} lies on none of the pages compared${ignore.length > 0 ? ', or within --ignore' : ''}`;
  return new CompareError('nothing-to-compare', `${cause}; check its pages and its place: ${has}.`);
}
