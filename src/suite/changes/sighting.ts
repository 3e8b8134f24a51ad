import type { Change, PageResult, Region, WordSetting } from '../../model/report.js';
import type { Pair } from '../../model/sides.js';

/** One place that has a change. Sightings of one kind and key are one change. */
export interface Sighting {
  kind: Change['kind'];
  key: unknown[];
  /** Too little is known of it to say that another file has the same. */
  isOwn?: boolean;
  /** Changed words and harm to accessibility come first among equally rare changes. */
  isUrgent?: boolean;
  summary: string;
  page: number | null;
  /** What the report has for it. */
  result?: PageResult;
  source?: Region | (Pair<string> & WordSetting);
}

/** A change of which its sentence says all. */
export function worded(kind: Sighting['kind'], summary: string, page: number | null): Sighting {
  return { kind, key: [summary], summary, page };
}
