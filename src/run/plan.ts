import type { Comparison } from '../comparison.js';
import { CompareError } from '../model/errors.js';
import { includesPage, parsePageList } from '../model/page-list.js';
import { plural, quote } from '../model/printable.js';
import type { DocumentTextChange, PagePair, Problem, Shard } from '../model/report.js';
import { mapSides, type Pair } from '../model/sides.js';
import type { PlannedPair } from '../pairing/match-pages.js';
import { describeDivergence } from './divergence.js';

/** Which pages are compared with which, and what is known before any is. */
export interface Plan {
  /** Those of this shard. */
  pairs: PlannedPair[];
  /** Those of all shards. */
  chosen: PagePair[];
  problems: Problem[];
  documentTextChanges: DocumentTextChange[];
}

export async function planPages(comparison: Comparison): Promise<Plan> {
  const { documents, settings } = comparison;
  const counts = mapSides((side) => documents[side].pages.length);
  const miscounted =
    counts.original !== counts.candidate && settings.pages === undefined && settings.checks.includes('pages');
  if (miscounted && !settings.matchPages) {
    const where = await describeDivergence(comparison);
    return { pairs: [], chosen: [], problems: [countProblem(counts, where)], documentTextChanges: [] };
  }

  const ranges = parsePageList(settings.pages ?? '1-');
  if (!includesPage(ranges, 1, Math.max(counts.original, counts.candidate))) throw noPages(comparison);
  const { pairs, changes } = settings.matchPages
    ? await (await import('../pairing/match-pages.js')).matchPages(comparison)
    : { pairs: pairByNumber(counts), changes: [] };
  const isChosen = (pair: Pick<PagePair, 'original_page' | 'candidate_page'>): boolean =>
    includesPage(ranges, pair.original_page ?? pair.candidate_page ?? 0);
  const chosen = pairs.filter(isChosen).slice(0, settings.maxPages);
  if (chosen.length === 0) throw noPages(comparison);

  const countShows = chosen.some((pair) => pair.original_page === null || pair.candidate_page === null);
  const own = shareOf(chosen, settings.part);
  const pages = mapSides((side) => new Set(own.map((pair) => pair[`${side}_page`])));
  return {
    pairs: own,
    chosen,
    problems: miscounted && !countShows ? [countProblem(counts)] : [],
    documentTextChanges: changes.filter((change) =>
      change.candidate_page === null
        ? pages.original.has(change.original_page)
        : pages.candidate.has(change.candidate_page),
    ),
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
