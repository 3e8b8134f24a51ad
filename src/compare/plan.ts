import { CompareError } from '../model/errors.js';
import { includesPage, parsePageList } from '../model/page-list.js';
import { plural, quote } from '../model/printable.js';
import type { DocumentTextChange, PagePair, Problem, Shard } from '../model/report.js';
import { mapSides } from '../model/sides.js';
import type { Comparison } from './comparison.js';

/** Which pages are compared with which, and what is known before any is. */
export interface Plan {
  pairs: PagePair[];
  problems: Problem[];
  documentTextChanges: DocumentTextChange[];
}

export async function planPages(comparison: Comparison): Promise<Plan> {
  const { documents, settings } = comparison;
  const counts = mapSides((side) => documents[side].pages.length);
  if (counts.original !== counts.candidate && settings.pages === undefined && comparison.checks('pages')) {
    const message = `The page counts differ: the original has ${plural(counts.original, 'page')} and the candidate ${counts.candidate}.`;
    return { pairs: [], problems: [{ level: 'pages', message }], documentTextChanges: [] };
  }
  const chosen = parsePageList(settings.pages ?? '1-');
  const numbers = Array.from({ length: Math.max(counts.original, counts.candidate) }, (_, index) => index + 1)
    .filter((page) => includesPage(chosen, page))
    .slice(0, settings.maxPages);
  if (numbers.length === 0) {
    const have = `${quote(documents.original.file.name)} has ${plural(counts.original, 'page')} and ${quote(documents.candidate.file.name)} ${counts.candidate}`;
    throw new CompareError('nothing-to-compare', `--pages ${quote(settings.pages ?? '')} selects no page: ${have}.`);
  }
  const pairs = numbers.map((page): PagePair => {
    if (page > counts.original) return { original_page: null, candidate_page: page, pairing: 'inserted' };
    if (page > counts.candidate) return { original_page: page, candidate_page: null, pairing: 'removed' };
    return { original_page: page, candidate_page: page, pairing: 'paired' };
  });
  return { pairs: shareOf(pairs, settings.part), problems: [], documentTextChanges: [] };
}

/** Shards take consecutive pages, so that joining their results in turn gives the order of one run. */
function shareOf(pairs: PagePair[], shard: Shard | null): PagePair[] {
  if (!shard) return pairs;
  const edge = (index: number): number => Math.ceil((pairs.length * index) / shard.count);
  return pairs.slice(edge(shard.index - 1), edge(shard.index));
}
