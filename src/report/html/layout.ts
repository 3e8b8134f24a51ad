import type { PageResult, Report } from '../../model/report.js';
import { SIDES, type Side } from '../../model/sides.js';
import { describeScores } from '../summary.js';
import { type Listed, type Marking, markFindings } from './marks.js';
import type { Spot } from './view.js';

/** Where the viewer will have each page and finding of a pair. */
export interface Layout extends Marking {
  /** One page each, or passing pages of which there is the same to say. */
  runs: PageResult[][];
  indexOf(result: PageResult): number;
  resultOn(side: Side, page: number): PageResult | undefined;
  spotOf(listed: Listed): Spot;
  spotOn(side: Side, page: number): Spot | null;
}

export function layOut(report: Report): Layout {
  const marking = markFindings(report);
  const runs = joinRuns(report.results, marking);
  const indexes = new Map(runs.flatMap((run, index) => run.map((result) => [result, index])));
  const numbers = new Map(report.results.flatMap((result) => marking.findingsOf(result).map((each, at) => [each, at])));
  const results = new Map(
    report.results.flatMap((result) => SIDES.map((side) => [`${side} ${result[`${side}_page`]}`, result])),
  );
  const indexOf = (result: PageResult): number => indexes.get(result) ?? -1;
  const resultOn = (side: Side, page: number): PageResult | undefined => results.get(`${side} ${page}`);
  return {
    ...marking,
    runs,
    indexOf,
    resultOn,
    spotOf: ({ result, finding }) => ({ page: indexOf(result), finding: numbers.get(finding) ?? -1 }),
    spotOn(side, page) {
      const result = resultOn(side, page);
      return result ? { page: indexOf(result), finding: -1 } : null;
    },
  };
}

function joinRuns(results: PageResult[], { findingsOf }: Marking): PageResult[][] {
  // After an inserted page, each page is compared with another number, but all at one distance.
  const gist = (result: PageResult): string =>
    JSON.stringify([
      result.identical || describeScores(result),
      (result.candidate_page ?? 0) - result.page,
      findingsOf(result)
        .filter(({ title }) => !title.startsWith('compared with page'))
        .map(({ title, box, words }) => [title, box, words.map(({ original, candidate }) => [original, candidate])]),
    ]);
  const runs: PageResult[][] = [];
  for (const result of results) {
    const last = runs.at(-1)?.at(-1);
    const follows = last?.verdict === 'PASS' && result.verdict === 'PASS' && last.page + 1 === result.page;
    if (follows && !last.images && !result.images && gist(last) === gist(result)) runs.at(-1)?.push(result);
    else runs.push([result]);
  }
  return runs;
}
