import { comparePair } from './api/compare-pair.js';
import { configure } from './config/configure.js';
import { CompareError } from './model/errors.js';
import type { CompareOptions } from './model/hooks.js';
import type { NamedSource, PdfSource } from './model/input.js';
import type { Report } from './model/report.js';
import { awaitSides, type Side } from './model/sides.js';
import { readInput } from './runtime/read-input.js';

export {
  type CreateManifestOptions,
  createManifest,
  type FetchManifestOptions,
  fetchManifest,
  type ManifestOptions,
  verifyManifest,
} from './api/manifests.js';
export * from './api/suites.js';
export type { Box, Point, Size } from './model/box.js';
export { CompareError, type ErrorCode } from './model/errors.js';
export type { GivenBox, GivenPages } from './model/given.js';
export type { CompareHooks, CompareOptions } from './model/hooks.js';
export type { PdfSource } from './model/input.js';
export type { Check, OptionValues, PageBox, Rule } from './model/options.js';
export type * from './model/report.js';
export { exitStatus } from './model/report.js';
export type { Pair, Side } from './model/sides.js';
export type { StructureChange } from './model/structure.js';
export type { FileEvent, FileResult, ManifestFile, ManifestResult, SuiteReport, SuiteSummary } from './model/suite.js';

/**
 * Compares two PDFs or Word files, given as paths, bytes or streams, and writes the reports that `options` ask for.
 * A difference is a result, with `passed` false. It rejects with a `CompareError` when no comparison can be made.
 */
export async function comparePdfs(
  original: PdfSource,
  candidate: PdfSource,
  options: CompareOptions = {},
): Promise<Report> {
  if (typeof options !== 'object' || options === null) throw mistake('The options must be an object.');
  const { onPage, signal, ...values } = options;
  if (onPage !== undefined && typeof onPage !== 'function') throw mistake('onPage must be a function.');
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function') {
    throw mistake('signal must be an AbortSignal.');
  }
  const inputs = await awaitSides((side) => named({ original, candidate }[side], side, signal));
  return comparePair(inputs, await configure(values, (name) => name), { onPage, signal });
}

async function named(given: PdfSource, side: Side, signal?: AbortSignal): Promise<NamedSource> {
  const source = await readInput(given, `The ${side}`, signal);
  return { name: typeof source === 'string' ? source : `<${side} bytes>`, source };
}

function mistake(message: string): CompareError {
  return new CompareError('bad-option', message);
}
