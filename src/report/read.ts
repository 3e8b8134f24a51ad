import { existsSync, realpathSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import * as v from 'valibot';
import { CompareError, systemCode } from '../model/errors.js';
import { printable, quote } from '../model/printable.js';
import { SCHEMA_VERSION } from '../model/report.js';
import type { AnyReport } from '../model/suite.js';
import { mapImages } from './images.js';
import { PAIR_REPORT, SUITE_REPORT } from './schema.js';

/** Reads what `--json` wrote. Image paths come back absolute, and name files inside the report's folder. */
export async function readReport(path: string): Promise<AnyReport> {
  const data = await readJson(path);
  if (!v.is(v.object({ schema_version: v.number() }), data)) {
    throw unusable(path, 'it has no schema_version; name a file that --json wrote');
  }
  if (data.schema_version > SCHEMA_VERSION) {
    const versions = `version ${data.schema_version}, and this program reads version ${SCHEMA_VERSION}`;
    throw unusable(path, `its format is ${versions}; upgrade pdf-perceptual-compare`);
  }
  const parsed = v.safeParse('files' in data ? SUITE_REPORT : PAIR_REPORT, data, { abortEarly: true });
  if (!parsed.success) {
    const [issue] = parsed.issues;
    throw unusable(path, `${printable(`${v.getDotPath(issue)}: ${issue.message}`)}; write it again with --json`);
  }
  // Not the parser's output, whose keys are in another order than a single run writes them.
  return mapImages(data as AnyReport, (image) => locateImage(path, image));
}

async function readJson(path: string): Promise<unknown> {
  const bytes = await readFile(path).catch((cause: unknown) => {
    const code = systemCode(cause);
    const message = `Cannot read the report ${quote(path)} (${code}); check the path.`;
    throw new CompareError(code === 'ENOENT' ? 'missing-file' : 'unreadable-file', message, { cause });
  });
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch {
    throw unusable(path, 'it is not complete JSON in UTF-8; write it again with --json');
  }
}

/** A report may come from anywhere, and what it names is embedded in reports that get published. */
function locateImage(reportPath: string, image: string): string {
  const folder = realpathSync(dirname(reportPath));
  const named = resolve(folder, image);
  const real = existsSync(named) ? realpathSync(named) : named;
  const inside = relative(folder, real);
  if (isAbsolute(inside) || inside.split(sep)[0] === '..') {
    throw unusable(reportPath, `its image ${quote(image)} lies outside the report's folder; run the shard again`);
  }
  if (!existsSync(real) || !statSync(real).isFile()) {
    throw unusable(reportPath, `its image ${quote(image)} is missing; keep a shard's .images folder beside its report`);
  }
  return real;
}

function unusable(path: string, why: string): CompareError {
  return new CompareError('bad-stored-file', `Cannot use the report ${quote(path)}: ${why}.`);
}
