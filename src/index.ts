import { fileURLToPath } from 'node:url';
import { types } from 'node:util';
import { comparePair } from './api/compare-pair.js';
import { configure } from './config/configure.js';
import { CompareError } from './model/errors.js';
import type { CompareOptions } from './model/hooks.js';
import type { NamedSource, PdfSource } from './model/input.js';
import type { Report } from './model/report.js';
import type { Side } from './model/sides.js';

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
export type { CompareHooks, CompareOptions } from './model/hooks.js';
export type { PdfSource } from './model/input.js';
export type { Check, OptionValues, Rule } from './model/options.js';
export type * from './model/report.js';
export { exitStatus } from './model/report.js';
export type { Pair, Side } from './model/sides.js';
export type { StructureChange } from './model/structure.js';
export type { FileEvent, FileResult, ManifestFile, ManifestResult, SuiteReport, SuiteSummary } from './model/suite.js';

/**
 * Compares two PDFs, given as paths or bytes, and writes the reports that `options` ask for.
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
  const inputs = { original: named(original, 'original'), candidate: named(candidate, 'candidate') };
  return comparePair(inputs, await configure(values, (name) => name), { onPage, signal });
}

function named(source: PdfSource, side: Side): NamedSource {
  if (typeof source === 'string') return { name: source, source };
  // Unlike instanceof, this knows bytes from another realm, such as a test runner's sandbox.
  if (types.isUint8Array(source)) return { name: `<${side} bytes>`, source };
  if (source?.protocol === 'file:') return named(fileURLToPath(source.href), side);
  throw mistake(`The ${side} must be a path, a file: URL or bytes in a Uint8Array.`);
}

function mistake(message: string): CompareError {
  return new CompareError('bad-option', message);
}
