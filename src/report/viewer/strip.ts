import type { ViewFile, ViewPage } from '../html/view.js';
import { button, element, fill, markCurrent } from './dom.js';
import { documentChanges, OVERVIEW, TEXT } from './stops.js';

const SIGNS: Record<ViewPage['pairing'], string> = {
  paired: '',
  inserted: '+',
  removed: '−',
  moved: '⇄',
  reflowed: '≈',
};

/** All of a file's pages in a row: a chip for each that did not pass, and one for each run between them. */
export class Strip {
  readonly root = element('nav', { class: 'strip', 'aria-label': 'Pages' });
  private file: ViewFile | null = null;
  private overview: HTMLElement | undefined;
  private text: HTMLElement | undefined;
  /** By the index of their page; a run's chip stands at each of its indexes. */
  private chips: HTMLElement[] = [];

  constructor(private readonly onOpen: (page: number) => void) {}

  show(file: ViewFile, page: number): void {
    if (file !== this.file) this.build(file);
    const all = [this.text, this.overview, ...this.chips];
    const current = all[page - TEXT];
    markCurrent(all, current);
    // One tab stop, however many pages there are; the arrow keys move within.
    for (const chip of all) chip?.setAttribute('tabindex', chip === current ? '0' : '-1');
  }

  private build(file: ViewFile): void {
    this.file = file;
    const count = documentChanges(file).length;
    const counter =
      count > 0 && element('span', { class: 'count', title: 'Changes to the whole document' }, String(count));
    this.overview = button(() => this.onOpen(OVERVIEW), { class: 'chip', title: 'Overview (O)' }, 'Overview', counter);
    const text = button(() => this.onOpen(TEXT), { class: 'chip', title: 'The text as a redline (R)' }, 'Text');
    this.text = file.text.length > 0 ? text : undefined;
    this.chips = [];
    while (this.chips.length < file.pages.length) {
      const start = this.chips.length;
      let end = start + 1;
      while (file.pages[start]?.size === null && file.pages[end]?.size === null) end++;
      const run = file.pages.slice(start, end);
      const chip = pageChip(run, () => this.onOpen(start));
      for (const _ of run) this.chips.push(chip);
    }
    fill(this.root, [this.overview, this.text, element('div', { class: 'chips scroller' }, ...new Set(this.chips))]);
  }
}

function pageChip(run: ViewPage[], onOpen: () => void): HTMLElement {
  const { first = 0, verdict = 'PASS', pairing = 'paired', title = '' } = run[0] ?? {};
  const isPushed = run.every(({ flowed, marks }) => flowed && marks.every(({ tone }) => tone !== 'change'));
  const last = run.at(-1)?.last ?? first;
  const range = first === last ? `${first}` : `${first}–${last}`;
  const name = `${first === last ? title : `Pages ${range}`}: ${verdict}${SIGNS[pairing] && `, ${pairing}`}`;
  return button(
    onOpen,
    { class: 'chip', 'data-verdict': verdict, 'data-pushed': String(isPushed), 'aria-label': name, title: name },
    SIGNS[pairing] + range,
  );
}
