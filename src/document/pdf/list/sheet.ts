import type { DisplayItem } from '../../display-list.js';
import { sliceRun } from '../../glyph-run.js';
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
  /** Those outside each stretch of marked content that is open. */
  outer: Surroundings[] = [];

  /** How many transparency groups were entered. Their numbers tell one group from two that are alike. */
  groups = 0;
  readonly gaps = new Set<string>();
  readonly harmless = new Set<string>();
  /** Those in which visible text is shown. */
  readonly fonts = new Set<PdfDict>();
  /** The forms, tiles, soft masks and glyphs that were run. */
  readonly entered = new Set<PdfStream>();
  private work = 0;

  /** As it stands, to be gone on with apart. Only the last run of glyphs can still change. */
  copy(): Sheet {
    const copy = new Sheet();
    const last = this.items.at(-1);
    copy.items = last?.kind === 'glyphs' ? this.items.with(-1, sliceRun(last, 0)) : [...this.items];
    copy.around = this.around;
    copy.outer = [...this.outer];
    copy.groups = this.groups;
    copy.work = this.work;
    for (const font of this.fonts) copy.fonts.add(font);
    for (const message of this.harmless) copy.harmless.add(message);
    for (const stream of this.entered) copy.entered.add(stream);
    return copy;
  }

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
