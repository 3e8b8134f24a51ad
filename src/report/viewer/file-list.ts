import type { ViewFile, ViewReport } from '../html/view.js';
import { badge, button, element, markCurrent } from './dom.js';

/** A suite's files, with a filter by name, verdict, cause or changed words. */
export class FileList {
  readonly root: HTMLElement;
  private readonly filter = element('input', {
    type: 'search',
    placeholder: 'Filter files',
    'aria-label': 'Filter files',
  });
  private readonly items: HTMLElement[];
  private searched: string[] | undefined;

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
    this.filter.addEventListener('input', () => this.applyFilter(files));
    this.filter.addEventListener('keydown', (event) => {
      if (event.key === 'Escape') {
        this.filter.value = '';
        this.applyFilter(files);
        this.filter.blur();
      } else if (event.key === 'Enter' || event.key === 'ArrowDown') {
        const first = this.items.find(({ hidden }) => !hidden);
        first?.click();
        first?.focus();
      } else return;
      event.preventDefault();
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
    const stop = this.items[Math.max(file, 0)];
    if (!stop?.hidden) this.setTabStop(stop);
  }

  focusFilter(): void {
    this.filter.focus();
  }

  private applyFilter(files: ViewFile[]): void {
    const wanted = this.filter.value.toLowerCase();
    this.searched ??= files.map(searchedText);
    for (const [index, item] of this.items.entries()) item.hidden = !this.searched[index]?.includes(wanted);
    this.setTabStop(this.items.find(({ hidden }) => !hidden));
  }

  private setTabStop(stop: HTMLElement | undefined): void {
    for (const item of this.items) item.tabIndex = item === stop ? 0 : -1;
  }
}

function searchedText({ name, verdict, changes: ids, sections, pages }: ViewFile): string {
  const changes = [...sections, ...pages]
    .flatMap(({ findings }) => findings)
    .filter(({ tone }) => tone === 'change' || tone === 'problem');
  const words = changes.flatMap((each) => [
    each.title,
    ...each.words.flatMap(({ original, candidate }) => [original, candidate]),
  ]);
  return [name, verdict, ...ids, ...words].join('\n').toLowerCase();
}
