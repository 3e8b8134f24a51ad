import type { DisplayItem } from '../../display-list.js';
import type { PdfDict, PdfStream } from '../objects/objects.js';
import { ON_PAGE, type Surroundings } from './styles.js';

/** Past this many glyphs, points and forms on a page, the rest is only searched for damage. */
const MOST_WORK = 2_000_000;
/** What a form, an image or a shading counts as. */
export const OBJECT_WORK = 20;

/** The list of one page while it is being made. */
export class Sheet {
  /** The page's own, or those of the tile, soft mask or glyph that is being run. */
  items: DisplayItem[] = [];
  around: Surroundings = ON_PAGE;
  readonly gaps = new Set<string>();
  /** Those in which visible text is shown. */
  readonly fonts = new Set<PdfDict>();
  /** The forms, tiles, soft masks and glyphs that were run. */
  readonly entered = new Set<PdfStream>();
  private work = 0;

  /** Counts some work, and tells whether there is no room for it. */
  isFull(work: number): boolean {
    this.work += work;
    if (this.work > MOST_WORK) this.gaps.add('it draws too much to be listed');
    return this.work > MOST_WORK;
  }

  /** Even on a full page, each stream is run once, to find its damage. */
  mayEnter(stream: PdfStream): boolean {
    if (this.isFull(OBJECT_WORK) && this.entered.has(stream)) return false;
    this.entered.add(stream);
    return true;
  }
}
