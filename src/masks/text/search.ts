import { compilePatterns } from '../../model/patterns.js';
import { withinPatternLimit } from '../../runtime/pattern-limit.js';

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
  /** Kept, so that the pages under way do not each wait for it again. */
  private failure: unknown;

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

  /** The text with one placeholder for each stretch that is matched. */
  hide(text: string): string {
    const characters = text.split('');
    for (const { start, end, source } of this.search([text]).flat()) {
      characters.fill('\0', start, end);
      this.used.add(source);
    }
    return characters.join('').replace(/\0+/g, '\0');
  }

  private withinLimit(source: string, work: () => void): void {
    if (this.failure) throw this.failure;
    try {
      withinPatternLimit(source, SECONDS_PER_PAGE, work);
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }
}
