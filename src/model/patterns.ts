import { CompareError } from './errors.js';
import { printable, quote } from './printable.js';

/** Flags at the start of a pattern, as in `(?i)draft`. `-u` turns the Unicode mode off. */
const FLAGS = /^\(\?([imsv]*)(-u)?\)(?<!\?\))/;

/** The values of `--ignore-text`, in order, as global and Unicode-aware regular expressions. */
export function compilePatterns(sources: readonly string[]): RegExp[] {
  return sources.map((source) => {
    const [prefix = '', flags = '', isPlain] = FLAGS.exec(source) ?? [];
    try {
      return new RegExp(source.slice(prefix.length), `g${flags}${isPlain || flags.includes('v') ? '' : 'u'}`);
    } catch (cause) {
      const reason = printable(String(cause).split(': ').at(-1) ?? '');
      const message = `--ignore-text must be a JavaScript regular expression (u flag), not ${quote(source)}: ${reason}.`;
      throw new CompareError('bad-option', message, { cause });
    }
  });
}

/** The value of `--ignore-text` that matches what a regular expression does. */
export function spellPattern({ source, flags }: RegExp): string {
  const kept = flags.replace(/[^imsv]/g, '') + (/[uv]/.test(flags) || isUnicode(source) ? '' : '-u');
  return kept ? `(?${kept})${source}` : source;
}

/** The Unicode mode refuses needless escapes, such as `\-`. */
function isUnicode(source: string): boolean {
  try {
    return new RegExp(source, 'u').unicode;
  } catch {
    return false;
  }
}
