import { plural } from '../../model/printable.js';
import type { Spot, ViewFile } from '../html/view.js';
import { button, element, fill, reveal } from './dom.js';
import { buildRedline, type Edit } from './redline.js';
import { documentChanges } from './stops.js';
import { wordsElement } from './words.js';

const OPEN_OTHERS = 5;

/** One file's running text, as a redline. */
export class ReadingView {
  readonly root = element('div', { class: 'reading scroller', tabindex: '0', role: 'region', 'aria-label': 'Text' });
  private file: ViewFile | null = null;
  edits: Edit[] = [];

  constructor(private readonly linkTo: (spot: Spot) => string) {}

  /** `stops` are the file's changes, some of which may leave the words as they are. */
  build(file: ViewFile, stops: Spot[]): void {
    if (file === this.file) return;
    this.file = file;
    const { blocks, edits } = buildRedline(file.text, this.linkTo);
    this.edits = edits;
    const linked = new Set(edits.map(({ link }) => `${link?.page} ${link?.finding}`));
    const others = stops.filter(({ page, finding }) => !linked.has(`${page} ${finding}`));
    const unfold = button(() => this.unfold(unfold), { class: 'link' }, 'Unfold all');
    const legend = element(
      'p',
      { class: 'legend' },
      element('del', {}, 'deleted'),
      element('ins', {}, 'inserted'),
      element('ins', { 'data-kind': 'moved here' }, 'moved'),
      element('span', { class: 'muted' }, 'Click one to see it on its page.'),
      unfold,
    );
    const rest = others.length > 0 && this.othersElement(file, others);
    fill(this.root, [legend, rest, ...blocks]);
    unfold.hidden = !this.root.querySelector('.fold');
    this.root.scrollTo(0, 0);
  }

  show(edit: number): void {
    for (const [index, { elements }] of this.edits.entries()) {
      for (const each of elements) each.setAttribute('aria-current', String(index === edit));
    }
    reveal(this.edits[edit]?.elements[0], 80);
  }

  private othersElement(file: ViewFile, others: Spot[]): HTMLElement {
    const items = others.map((spot) => {
      const page = file.pages[spot.page];
      const findings = page?.findings ?? documentChanges(file);
      const { title = 'differs', remarks = [], words = [] } = findings[Math.max(0, spot.finding)] ?? {};
      const link = element('a', { href: this.linkTo(spot) }, page?.title ?? 'Overview');
      return element('li', {}, link, `: ${[title, ...remarks].join(': ')}`, ...words.slice(0, 1).map(wordsElement));
    });
    const summary = element('summary', {}, `${plural(others.length, 'other change')}, not marked in this text`);
    const state: Record<string, string> = others.length <= OPEN_OTHERS ? { open: '' } : {};
    return element('details', { class: 'others', ...state }, summary, element('ul', {}, ...items));
  }

  private unfold(control: HTMLElement): void {
    for (const fold of this.root.querySelectorAll<HTMLElement>('.fold')) fold.click();
    control.hidden = true;
    this.root.focus();
  }
}
