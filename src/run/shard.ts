import { digestOf } from '../model/digest.js';
import { OPTIONS, type OptionName } from '../model/options.js';
import type { Shard } from '../model/report.js';
import type { Settings } from '../model/settings.js';

const DECISIVE_GROUPS = ['Verdict', 'What is compared', 'SSIM scores'];

/** Marks a shard with the work that it is part of. PDFs' bytes stay out: each job of a matrix may generate its own. */
export function markShard(part: Shard | null, describeWork: () => unknown): Shard | null {
  if (!part) return null;
  return { ...part, digest: digestOf(describeWork()) };
}

/** The values on which a verdict depends. */
export function decisiveValues(settings: Settings): unknown[] {
  const names = (Object.keys(OPTIONS) as OptionName[]).filter((name) => DECISIVE_GROUPS.includes(OPTIONS[name].group));
  return [settings.dpi, settings.maxPages, ...names.map((name) => settings[name])];
}
