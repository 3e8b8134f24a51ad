import type { Box } from './box.js';
import { CompareError } from './errors.js';
import { parseLength } from './length.js';
import { includesPage, type PageRange, parsePageList, withLast } from './page-list.js';
import { quote } from './printable.js';

/** One value of `--ignore` or `--only`. */
export interface ListedBox {
  source: string;
  /** Null for every page. */
  pages: PageRange[] | null;
  box: Box;
}

/** Reads values of the form `[PAGES:]X,Y,W,H`. `label` is the option that they came from. */
export function parseBoxes(sources: readonly string[], label = '--ignore'): ListedBox[] {
  return sources.map((source) => {
    const colon = source.indexOf(':');
    const lengths = source.slice(colon + 1).split(',');
    const [x = 0, y = 0, width = 0, height = 0] = lengths.map(parseLength);
    if (lengths.length !== 4 || !Number.isFinite(x + y + width + height) || !(width > 0 && height > 0)) {
      const form = '[PAGES:]X,Y,W,H with W and H above 0, in points or with a unit (pt, mm, cm, in)';
      throw new CompareError(
        'bad-option',
        `${label} must be ${form}, such as 2:72,36,40mm,10mm, not ${quote(source)}.`,
      );
    }
    if (/^\s*-/.test(source) && colon > 0) {
      const mend = 'Write "last" for the last page, or a range such as 1-3';
      throw new CompareError(
        'bad-option',
        `The PAGES of ${label} cannot begin with "-", as in ${quote(source)}. ${mend}.`,
      );
    }
    const pages = colon < 0 ? null : parsePageList(source.slice(0, colon), `The PAGES of ${label}`);
    return { source, pages, box: { x, y, width, height } };
  });
}

/** The boxes on one page of a document of `count` pages. */
export function boxesOnPage(boxes: readonly ListedBox[], page: number, count: number): ListedBox[] {
  return boxes.filter(({ pages }) => pages === null || includesPage(withLast(pages, count), page));
}
