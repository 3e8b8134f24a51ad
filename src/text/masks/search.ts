import { createContext, Script } from 'node:vm';
import { CompareError, systemCode } from '../../model/errors.js';
import { compilePatterns } from '../../model/patterns.js';
import { quote } from '../../model/printable.js';

/** A sound pattern searches a page in a millisecond. */
const SECONDS_PER_PAGE = 3;

/** A match that is not empty. */
export interface Found {
  start: number;
  end: number;
  /** The value of `--ignore-text`. */
  source: string;
}

/** The values of `--ignore-text`, with a limit on the time that they may take. */
export class Patterns {
  /** Those that have matched something so far. */
  readonly used = new Set<string>();
  private readonly patterns: RegExp[];
  // Only a script can be stopped in the middle of a regular expression.
  private readonly script = new Script('work()');
  private readonly context = createContext();
  private failure?: CompareError;

  constructor(readonly sources: readonly string[]) {
    this.patterns = compilePatterns(sources);
  }

  /** The matches in each of one page's texts. */
  search(texts: string[]): Found[][] {
    const found = texts.map((): Found[] => []);
    for (const [order, pattern] of this.patterns.entries()) {
      const source = this.sources[order] as string;
      this.withinLimit(source, () => {
        for (const [index, text] of texts.entries()) {
          for (const { 0: match, index: start } of text.matchAll(pattern))
            if (match.trim() !== '') found[index]?.push({ start, end: start + match.length, source });
        }
      });
    }
    return found;
  }

  private withinLimit(source: string, work: () => void): void {
    if (this.failure) throw this.failure;
    try {
      this.context.work = work;
      this.script.runInContext(this.context, { timeout: SECONDS_PER_PAGE * 1000 });
    } catch (cause) {
      if (systemCode(cause) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw cause;
      const problem = `--ignore-text ${quote(source)} took longer than ${SECONDS_PER_PAGE} s on one page`;
      this.failure = new CompareError('bad-option', `${problem}; rewrite it without nested repeats such as (a+)+.`, {
        cause,
      });
      throw this.failure;
    }
  }
}
