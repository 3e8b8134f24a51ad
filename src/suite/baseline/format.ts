import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { MOST_PAGES } from '../../document/pdf/poppler/info.js';
import { OPTIONS, PAGE_BOXES } from '../../model/options.js';
import { STORES } from '../../model/suite.js';
import { BASELINE_INDEX } from '../corpus.js';
import {
  fileList,
  PDF_NAME,
  RELATIVE_PATH,
  readStored,
  respell,
  type StoredFormat,
  writeStored,
} from '../stored-json.js';

const upTo = (most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(most));
const name = PDF_NAME;
const pages = upTo(MOST_PAGES);

const ENTRY = v.variant('store', [
  v.object({ name, store: v.literal('pdf') }),
  v.object({
    name,
    store: v.literal('structure'),
    /** A Word file has none. */
    pages: v.union([v.literal(0), pages]),
    layout: v.optional(v.boolean()),
  }),
  v.object({
    name,
    store: v.literal('png'),
    pages,
    max_pages: v.optional(pages),
    dpi: upTo(OPTIONS.dpi.max),
    /** Without it, the crop box was drawn. */
    box: v.optional(v.picklist(PAGE_BOXES)),
    poppler: v.string(),
    /** Without it, the pages were drawn as if none had a /UserUnit. */
    user_units: v.optional(v.literal(true)),
  }),
  v.object({ name, store: v.literal('skipped'), reason: v.string() }),
]);

const INDEX = v.object({
  /** What new entries get. */
  store: v.picklist(STORES),
  files: fileList(ENTRY),
  /** Paths that an update under way may have written, or has yet to delete. */
  unfinished: v.optional(v.array(RELATIVE_PATH)),
});

export type Entry = v.InferOutput<typeof ENTRY>;
export type Approved = Exclude<Entry, { store: 'skipped' }>;
export type Index = v.InferOutput<typeof INDEX>;

const FORMAT: StoredFormat<Index> = {
  noun: 'baseline index',
  version: 1,
  schema: INDEX,
  mend: 'restore it from version control, or make the baseline again in an empty folder',
};

export function indexPath(baseline: string): string {
  return join(baseline, BASELINE_INDEX);
}

/** Undefined where no baseline has been made. */
export function readIndex(baseline: string): Index | undefined {
  if (!existsSync(indexPath(baseline))) return undefined;
  const index = readStored(indexPath(baseline), FORMAT);
  for (const entry of index.files) {
    entry.name = respell(entry.name, (name) => join(baseline, pathsOf({ ...entry, name })[0] ?? ''));
  }
  return index;
}

export function writeIndex(baseline: string, index: Index): Promise<void> {
  return writeStored(indexPath(baseline), FORMAT, index);
}

export function entriesOf(index: Index | undefined): Map<string, Entry> {
  return new Map(index?.files.map((entry) => [entry.name, entry]));
}

/** The files that an entry consists of, below the baseline's folder. */
export function pathsOf(entry: Entry): string[] {
  switch (entry.store) {
    case 'pdf':
      return [entry.name];
    case 'structure':
      return [`${entry.name}.txt`];
    case 'png':
      return Array.from(
        { length: Math.min(entry.pages, entry.max_pages ?? Infinity) },
        (_, index) => `${entry.name}.pages/${String(index + 1).padStart(4, '0')}.png`,
      );
    case 'skipped':
      return [];
  }
}

/** The only files that an update may replace or delete. */
export function ownedPaths(index: Index | undefined): Set<string> {
  return new Set([...(index?.files.flatMap(pathsOf) ?? []), ...(index?.unfinished ?? [])]);
}
