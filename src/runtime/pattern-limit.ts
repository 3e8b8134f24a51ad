import { createContext, Script } from 'node:vm';
import { CompareError, systemCode } from '../model/errors.js';
import { quote } from '../model/printable.js';

// Only a script can be stopped in the middle of a regular expression.
const script = new Script('search()');
let context: Record<string, unknown> | undefined;

/** Runs a search with one value of `--ignore-text`, and refuses the value if it backtracks without end. */
export function withinPatternLimit(source: string, seconds: number, search: () => void): void {
  context ??= createContext();
  context.search = search;
  try {
    script.runInContext(context, { timeout: seconds * 1000 });
  } catch (cause) {
    if (systemCode(cause) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw cause;
    const problem = `--ignore-text ${quote(source)} was still searching after ${seconds} s`;
    throw new CompareError('bad-option', `${problem}; rewrite it without nested repeats such as (a+)+.`, { cause });
  } finally {
    context.search = undefined;
  }
}
