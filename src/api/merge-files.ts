import type { Settings } from '../model/settings.js';
import type { AnyReport } from '../model/suite.js';
import { withoutImages } from '../report/images.js';
import { readReport } from '../report/read.js';
import { prepareOutputs, writeReports } from '../report/write.js';
import { withChanges } from '../suite/changes/changes.js';
import { mergeShards, type ShardFile } from '../suite/merge.js';
import type { RunHooks } from './run-suite.js';

/** Joins the JSON reports of shards, and writes the reports of the whole run. */
export async function mergeFiles(
  paths: readonly string[],
  settings: Settings,
  { onReport }: Pick<RunHooks, 'onReport'> = {},
): Promise<AnyReport> {
  // Each shard has written its own folders of images.
  const outputs = { ...settings, saveFailures: undefined, keepRendered: undefined };
  prepareOutputs(outputs, settings.config === undefined ? paths : [...paths, settings.config]);
  const shards: ShardFile[] = [];
  for (const path of paths) shards.push({ path, report: await readReport(path) });
  const report = withChanges(mergeShards(shards));
  onReport?.(report);
  await writeReports(report, outputs);
  return withoutImages(report);
}
