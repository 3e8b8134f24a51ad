import { CompareError } from './errors.js';
import { printable, quote } from './printable.js';

/** The values of `--ignore-text`, in order, as global and Unicode-aware regular expressions. */
export function compilePatterns(sources: readonly string[]): RegExp[] {
  return sources.map((source) => {
    try {
      return new RegExp(source, 'gu');
    } catch (cause) {
      const reason = printable(String(cause).split(': ').at(-1) ?? '');
      const message = `--ignore-text must be a JavaScript regular expression (u flag), not ${quote(source)}: ${reason}.`;
      throw new CompareError('bad-option', message, { cause });
    }
  });
}
