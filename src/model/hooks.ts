import type { OptionValues } from './options.js';
import type { PageResult } from './report.js';

export interface CompareHooks {
  /** Called with each page's result, in page order, and the number of results to come in all. */
  onPage?: (result: PageResult, total: number) => void;
  /** Stops the comparison, its child processes included; the promise then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface CompareOptions extends OptionValues, CompareHooks {}
