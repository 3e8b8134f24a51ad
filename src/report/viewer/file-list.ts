import type { ViewReport } from '../html/view.js';
import { badge, button, element, markCurrent } from './dom.js';

/** A suite's files, with a filter. */
export class FileList {
  readonly root: HTMLElement;
  private readonly filter = element('input', {
    type: 'search',
    placeholder: 'Filter files',
    'aria-label': 'Filter files',
  });
  private readonly items: HTMLElement[];

  constructor({ files, notes }: ViewReport, onOpen: (file: number) => void) {
    this.items = files.map(({ name, verdict, detail }, index) =>
      button(
        () => onOpen(index),
        { class: 'file', title: `${name}\n${detail}` },
        element('bdi', {}, name),
        badge(verdict),
        verdict !== 'PASS' && element('small', {}, detail),
      ),
    );
    this.filter.addEventListener('input', () => {
      const wanted = this.filter.value.toLowerCase();
      for (const [index, item] of this.items.entries())
        item.hidden = !files[index]?.name.toLowerCase().includes(wanted);
      this.setTabStop(this.items.find(({ hidden }) => !hidden));
    });
    this.root = element(
      'aside',
      { class: 'files', 'aria-label': 'Suite' },
      this.filter,
      element(
        'nav',
        { class: 'scroller', 'aria-label': 'Files' },
        ...notes.map((note) => element('p', { class: 'note' }, note)),
        ...this.items,
      ),
    );
  }

  show(file: number): void {
    markCurrent(this.items, this.items[file]);
    if (!this.items[file]?.hidden) this.setTabStop(this.items[file]);
  }

  focusFilter(): void {
    this.filter.focus();
  }

  private setTabStop(stop: HTMLElement | undefined): void {
    for (const item of this.items) item.tabIndex = item === stop ? 0 : -1;
  }
}
