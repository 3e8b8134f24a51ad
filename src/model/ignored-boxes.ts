import { type Box, POINTS_PER_INCH } from './box.js';
import { CompareError } from './errors.js';
import { includesPage, type PageRange, parsePageList } from './page-list.js';
import { quote } from './printable.js';

/** One value of `--ignore`. */
export interface IgnoredBox {
  source: string;
  /** Null for every page. */
  pages: PageRange[] | null;
  box: Box;
}

const POINTS_PER_UNIT: Record<string, number> = {
  pt: 1,
  mm: POINTS_PER_INCH / 25.4,
  cm: POINTS_PER_INCH / 2.54,
  in: POINTS_PER_INCH,
};

/** Reads values of the form `[PAGES:]X,Y,W,H`. */
export function parseIgnoredBoxes(sources: readonly string[]): IgnoredBox[] {
  return sources.map((source) => {
    const colon = source.indexOf(':');
    const lengths = source.slice(colon + 1).split(',');
    const [x = 0, y = 0, width = 0, height = 0] = lengths.map(toPoints);
    if (lengths.length !== 4 || Number.isNaN(x + y) || !(width > 0 && height > 0)) {
      const form = '[PAGES:]X,Y,W,H with W and H above 0, in points or with a unit (pt, mm, cm, in)';
      throw new CompareError(
        'bad-option',
        `--ignore must be ${form}, such as 2:72,36,40mm,10mm, not ${quote(source)}.`,
      );
    }
    if (/^\s*-/.test(source) && colon > 0) {
      const mend = 'Pages count from the first, not from the last: write a number such as 3, or a range such as 1-3';
      throw new CompareError(
        'bad-option',
        `The PAGES of --ignore cannot begin with "-", as in ${quote(source)}. ${mend}.`,
      );
    }
    const pages = colon < 0 ? null : parsePageList(source.slice(0, colon), 'The PAGES of --ignore');
    return { source, pages, box: { x, y, width, height } };
  });
}

export function ignoredOnPage(boxes: readonly IgnoredBox[], page: number): IgnoredBox[] {
  return boxes.filter(({ pages }) => pages === null || includesPage(pages, page));
}

function toPoints(length: string): number {
  const [, amount, unit = 'pt'] = /^(-?(?:\d+\.?\d*|\.\d+))\s*([a-z]+)?$/.exec(length.trim().toLowerCase()) ?? [];
  return Number(amount) * (POINTS_PER_UNIT[unit] ?? Number.NaN);
}
