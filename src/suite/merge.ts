import { CompareError } from '../model/errors.js';
import { plural, quote } from '../model/printable.js';
import type { Report } from '../model/report.js';
import { type AnyReport, isSuite, type SuiteReport } from '../model/suite.js';
import { summarise } from '../verdict.js';
import { unjudgedOf } from './changes/unjudged.js';
import { byName } from './corpus.js';
import { summariseFiles, wholeRunNotes } from './results.js';

export interface ShardFile {
  path: string;
  report: AnyReport;
}

const NAMED_MISSING = 10;

/** What all shards of one run have in common. Their paths may differ, as the machines' folders do. */
const SHARED: Record<string, (report: AnyReport) => unknown> = {
  commands: (report) => (isSuite(report) ? report.command : 'two files'),
  'numbers of shards': ({ shard }) => shard?.count,
  'versions of this program': (report) => report.tool_version,
  'versions of Poppler': (report) => report.poppler_version,
  'page counts': (report) => (isSuite(report) ? null : report.page_counts),
  'options or files': ({ shard }) => shard?.digest,
};

/** The report that one run would have given. */
export function mergeShards(shards: readonly ShardFile[]): AnyReport {
  const reports = inOrder(shards);
  return reports.every(isSuite) ? mergeSuites(reports) : mergePairs(reports as Report[]);
}

function inOrder(shards: readonly ShardFile[]): AnyReport[] {
  const [first] = shards;
  if (!first) throw refusal('no report was named; name the JSON report of every shard');
  const byIndex = new Map<number, ShardFile>();
  for (const each of shards) {
    const { shard } = each.report;
    if (!shard || shard.index > shard.count) {
      throw refusal(`${quote(each.path)} is not the report of a shard; name only reports of --shard runs`);
    }
    for (const [what, of] of Object.entries(SHARED)) {
      if (JSON.stringify(of(each.report)) === JSON.stringify(of(first.report))) continue;
      throw refusal(`${quote(first.path)} and ${quote(each.path)} come from different ${what}; run all shards alike`);
    }
    const twin = byIndex.get(shard.index);
    if (twin) {
      const both = `${quote(twin.path)} and ${quote(each.path)}`;
      throw refusal(`shard ${shard.index}/${shard.count} is repeated, in ${both}; name each shard once`);
    }
    byIndex.set(shard.index, each);
  }
  checkComplete(byIndex, first.report.shard?.count ?? 0);
  return [...byIndex].sort(([a], [b]) => a - b).map(([, { report }]) => report);
}

function checkComplete(present: ReadonlyMap<number, unknown>, count: number): void {
  const absent = count - present.size;
  if (absent === 0) return;
  const named = Array.from({ length: Math.min(count, present.size + NAMED_MISSING) }, (_, index) => index + 1)
    .filter((index) => !present.has(index))
    .map((index) => `${index}/${count}`);
  const list = named.join(', ') + (absent > named.length ? ', …' : '');
  throw refusal(`${plural(absent, 'shard')} missing (${list}); name the report of every shard`);
}

function mergeSuites(reports: SuiteReport[]): SuiteReport {
  const first = reports[0] as SuiteReport;
  const files = reports.flatMap((report) => report.files).sort(byName);
  const notes = [...once(reports.map((report) => report.notes)), ...wholeRunNotes(files, null)];
  const unjudged = { files: reports.reduce((sum, report) => sum + unjudgedOf(report).files, 0), pages: 0 };
  return { ...first, ...summariseFiles(first.command, files, null), files, notes, shard: null, unjudged };
}

function mergePairs(reports: Report[]): Report {
  const results = reports.flatMap((report) => report.results);
  const problems = once(reports.map((report) => report.problems));
  const moves = once(reports.map((report) => report.document_text_moves ?? []));
  return {
    ...(reports[0] as Report),
    ...summarise(results, problems),
    results,
    problems,
    document_text_changes: once(reports.map((report) => report.document_text_changes)),
    ...(moves.length > 0 && { document_text_moves: moves }),
    running_text: reports.find((report) => report.running_text)?.running_text,
    structure_changes: once(reports.map((report) => report.structure_changes)),
    notes: once(reports.map((report) => report.notes)),
    shard: null,
  };
}

/** Joins the shards' lists without what an earlier shard has said. What one shard says twice stays. */
function once<T>(lists: T[][]): T[] {
  const said = new Set<string>();
  return lists.flatMap((list) => {
    const fresh = list.filter((item) => !said.has(JSON.stringify(item)));
    for (const item of fresh) said.add(JSON.stringify(item));
    return fresh;
  });
}

function refusal(why: string): CompareError {
  return new CompareError('bad-stored-file', `Cannot merge: ${why}.`);
}
