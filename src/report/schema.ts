import * as v from 'valibot';
import { CHECKS, RULES } from '../model/options.js';
import { CHANGE_KINDS, REGION_KINDS, type Report, RUN_KINDS, SCHEMA_VERSION } from '../model/report.js';
import { FILE_EVENTS, type SuiteReport } from '../model/suite.js';

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const ordinal = v.pipe(v.number(), v.integer(), v.minValue(1));
const length = v.pipe(v.number(), v.minValue(0));
const score = v.nullable(v.number());
const optionalText = v.nullable(v.string());
const notes = v.array(v.string());
const pair = <Schema extends v.GenericSchema>(schema: Schema): { original: Schema; candidate: Schema } => ({
  original: schema,
  candidate: schema,
});

const level = v.pipe(v.nullable(v.picklist(CHECKS)), v.description('The first check that proved a difference.'));
const point = v.object({ x: v.number(), y: v.number() });
const size = v.object({ width: length, height: length });
const box = v.pipe(
  v.object({ ...point.entries, ...size.entries }),
  v.description('Points from the top left of the page as displayed.'),
);
const imagePath = v.pipe(v.string(), v.description("A PNG file, relative to a shard's report."));

const region = v.object({
  kind: v.picklist(REGION_KINDS),
  box,
  boxes: v.optional(v.object(pair(box))),
  summary: v.optional(v.string()),
  cause: v.optional(v.string()),
  values: v.optional(v.nullable(v.object(pair(v.string())))),
  text: v.optional(optionalText),
  effects: v.optional(notes),
  identity: v.optional(v.string()),
  is_layout: v.optional(v.boolean()),
  moved_by: v.nullable(point),
  colours: v.nullable(v.object(pair(v.pipe(v.string(), v.regex(/^#[0-9a-f]{6}$/))))),
  close_up: v.nullable(v.object({ ...pair(imagePath), box })),
});

const pageNumbers = { original_page: v.nullable(ordinal), candidate_page: v.nullable(ordinal) };

const place = v.object({ page: ordinal, box });
const context = v.object({ before: v.string(), after: v.string() });
const places = v.object(pair(v.array(place)));
const changedWords = {
  ...pair(v.string()),
  box,
  context: v.optional(context),
  places: v.optional(places),
  gap: v.optional(place),
};
const move = v.optional(ordinal);
const textRun = v.object({ kind: v.picklist(RUN_KINDS), text: v.string(), ...place.entries, move });

const pageResult = v.object({
  page: ordinal,
  ...pageNumbers,
  pairing: v.picklist(['paired', 'inserted', 'removed', 'moved', 'reflowed']),
  identical: v.boolean(),
  shift_x: v.pipe(v.number(), v.integer()),
  shift_y: v.pipe(v.number(), v.integer()),
  ssim: score,
  ssim_blur: score,
  local_p01: score,
  local_min: score,
  local_bad_fraction: score,
  verdict: v.picklist(['PASS', 'FAIL', 'FAIL(size)', 'ERROR']),
  level,
  reason: optionalText,
  size: v.object(pair(v.nullable(size))),
  regions: v.array(region),
  text_changes: v.array(v.object({ ...changedWords, fails: v.boolean() })),
  in_flow: v.optional(v.boolean()),
  identity: v.optional(v.string()),
  masks: v.array(v.object({ source: v.string(), box, text: v.nullable(v.object(pair(v.string()))) })),
  notes,
  images: v.nullable(
    v.object({
      dpi: v.pipe(v.number(), v.gtValue(0)),
      ...pair(v.nullable(imagePath)),
      ssim_map: v.nullable(imagePath),
    }),
  ),
});

const parameters = v.object({
  dpi: ordinal,
  jobs: ordinal,
  tile: ordinal,
  blur: length,
  align: count,
  ssim: v.number(),
  ssim_blur: v.number(),
  local_p01: v.number(),
  local_threshold: v.number(),
  max_bad_fraction: v.number(),
  rule: v.picklist([...RULES, 'perceptual+ssim']),
  tolerance: length,
  checks: v.array(v.picklist(CHECKS)),
});

const structureChange = v.object({
  section: v.string(),
  path: v.string(),
  page: v.nullable(ordinal),
  kind: v.picklist(['added', 'removed', 'moved', 'changed']),
  ...pair(optionalText),
  accessibility: optionalText,
  context: v.optional(context),
});

const change = v.object({
  id: v.string(),
  kind: v.picklist(CHANGE_KINDS),
  summary: v.string(),
  files: v.array(v.object({ name: v.string(), pages: v.array(ordinal) })),
});

const versions = {
  schema_version: v.pipe(v.number(), v.value(SCHEMA_VERSION)),
  tool_version: v.string(),
  poppler_version: v.string(),
};
const outcome = { passed: v.pipe(v.boolean(), v.description('True exactly when the exit status is 0.')), level };
const closing = {
  notes,
  shard: v.nullable(v.object({ index: ordinal, count: ordinal, digest: v.optional(v.string()) })),
  changes: v.optional(v.array(change)),
  unjudged: v.optional(v.object({ files: count, pages: count })),
};
const pageCounts = { identical_pages: count, passed_pages: count, failed_pages: count };

const pairReport = v.object({
  ...versions,
  ...pair(v.string()),
  pages: count,
  page_counts: v.object(pair(count)),
  ...outcome,
  parameters,
  summary: v.object({ ...pageCounts, error_pages: count }),
  results: v.array(pageResult),
  problems: v.array(v.object({ level, message: v.string() })),
  document_text_changes: v.array(v.object({ ...changedWords, ...pageNumbers, move })),
  document_text_moves: v.optional(v.array(v.object({ id: ordinal, text: v.string(), context, places }))),
  running_text: v.optional(v.array(v.object({ runs: v.array(textRun) }))),
  structure_changes: v.array(structureChange),
  ...closing,
});

const suiteReport = v.object({
  ...versions,
  command: v.picklist(['folders', 'baseline update', 'baseline check', 'sweep', 'git']),
  original: optionalText,
  candidate: v.string(),
  ...outcome,
  summary: v.object({
    files: count,
    passed_files: count,
    failed_files: count,
    error_files: count,
    skipped_files: count,
    ...pageCounts,
  }),
  files: v.array(
    v.object({
      name: v.string(),
      verdict: v.picklist(['PASS', 'FAIL', 'ERROR', 'SKIP']),
      level,
      reason: optionalText,
      report: v.nullable(pairReport),
      event: v.optional(v.picklist(FILE_EVENTS)),
      renamed_from: v.optional(v.string()),
      first_page: v.optional(imagePath),
    }),
  ),
  arguments: v.optional(notes),
  ...closing,
});

/** The compiler refuses a schema that accepts more than the model's type, or less. */
type SchemaOf<Model, Schema extends v.GenericSchema> = [Model] extends [v.InferOutput<Schema>]
  ? v.GenericSchema<unknown, Model>
  : never;

export const PAIR_REPORT: SchemaOf<Report, typeof pairReport> = pairReport;
export const SUITE_REPORT: SchemaOf<SuiteReport, typeof suiteReport> = suiteReport;

/** The parts that the JSON Schema names. */
export const DEFINITIONS: Record<string, v.GenericSchema> = {
  pairReport,
  suiteReport,
  pageResult,
  region,
  structureChange,
  change,
  parameters,
  level,
  context,
  places,
  box,
};
