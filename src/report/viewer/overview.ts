import type { ViewFile, ViewFinding, ViewPage } from '../html/view.js';
import { badge, button, element, fill, markCurrent } from './dom.js';
import { findingCard } from './finding-card.js';
import { scoresElement } from './findings-panel.js';

/** Findings that are built at once; a list of thousands would hold up the page. */
const BATCH = { section: 200, page: 3 };

/** One file as text: what belongs to no page, then every page's verdict. */
export class Overview {
  readonly root = element('div', {
    class: 'overview scroller',
    tabindex: '0',
    role: 'region',
    'aria-label': 'Overview',
  });
  private file: ViewFile | null = null;
  private rows: HTMLElement[] = [];

  constructor(private readonly onOpen: (page: number) => void) {}

  show(file: ViewFile, page: number): void {
    if (file !== this.file) this.build(file);
    if (page < 0) this.root.scrollTo(0, 0);
    markCurrent(this.rows, this.rows[page]);
  }

  private build(file: ViewFile): void {
    this.file = file;
    this.rows = file.pages.map((page, index) => this.row(page, index));
    const columns = ['Page', 'Verdict', 'Findings and scores'].map((name) => element('th', { scope: 'col' }, name));
    const table = element(
      'table',
      {},
      element('thead', {}, element('tr', {}, ...columns)),
      element('tbody', {}, ...this.rows),
    );
    fill(this.root, [
      element('h2', {}, element('bdi', {}, file.name), ' ', badge(file.verdict)),
      element('p', { class: 'muted' }, file.detail),
      ...file.sections.map(({ heading, findings }) =>
        element('section', {}, element('h3', {}, heading), findingList(findings, BATCH.section)),
      ),
      this.rows.length > 0 && element('section', {}, element('h3', {}, 'Pages'), table),
    ]);
  }

  private row(page: ViewPage, index: number): HTMLElement {
    const name = page.verdict === 'PASS' ? page.title : button(() => this.onOpen(index), { class: 'link' }, page.title);
    return element(
      'tr',
      {},
      element('th', { scope: 'row' }, name),
      element('td', {}, badge(page.verdict)),
      element('td', {}, findingList(page.findings, BATCH.page), scoresElement(page)),
    );
  }
}

function findingList(findings: ViewFinding[], first: number): HTMLElement {
  const list = element('ul', { class: 'findings plain' });
  const showUpTo = (count: number): void => {
    const cards = findings.slice(0, count).map((finding) => findingCard(finding));
    const left = findings.length - count;
    const more = left > 0 && button(() => showUpTo(count + BATCH.section), { class: 'link' }, `${left} more`);
    fill(list, [...cards, more && element('li', {}, more)]);
  };
  showUpTo(first);
  return list;
}
