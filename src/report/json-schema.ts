import { type JsonSchema, toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { DEFINITIONS, PAIR_REPORT, SUITE_REPORT } from './schema.js';

/** The content of schemas/report.schema.json. */
export function reportJsonSchema(): JsonSchema {
  const either = v.pipe(
    v.union([PAIR_REPORT, SUITE_REPORT]),
    v.title('pdf-perceptual-compare report'),
    v.description('What --json writes: the report of one pair of PDFs, or of a command over many files.'),
  );
  return toJsonSchema(either, { definitions: DEFINITIONS });
}
