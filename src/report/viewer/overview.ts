import type { Spot, ViewFile, ViewFinding, ViewPage } from '../html/view.js';
import { pagePicture } from './close-ups.js';
import { badge, button, element, fill, markCurrent } from './dom.js';
import { findingCard } from './finding-card.js';
import { scoresElement } from './findings-panel.js';
import { documentChanges, OVERVIEW } from './stops.js';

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
  private lists: FindingList[] = [];

  constructor(private readonly linkTo: (spot: Spot) => string) {}

  show(file: ViewFile, { page, finding }: Spot): void {
    if (file !== this.file) this.build(file);
    const change = page === OVERVIEW ? documentChanges(file)[finding] : undefined;
    if (page === OVERVIEW && !change) this.root.scrollTo(0, 0);
    for (const list of this.lists) list.show(change);
    markCurrent(this.rows, this.rows[page]);
  }

  private build(file: ViewFile): void {
    this.file = file;
    const linkOf = ({ link }: ViewFinding): HTMLElement[] =>
      link ? [element('a', { href: this.linkTo(link) }, `Show ${file.pages[link.page]?.title.toLowerCase()}`)] : [];
    this.lists = file.sections.map(({ findings }) => new FindingList(findings, BATCH.section, linkOf));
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
      file.firstPage && element('section', {}, element('h3', {}, 'First page'), pagePicture(file.firstPage, file.name)),
      ...file.sections.map(({ heading }, index) =>
        element('section', {}, element('h3', {}, heading), this.lists[index]?.root),
      ),
      this.rows.length > 0 && element('section', {}, element('h3', {}, 'Pages'), table),
    ]);
  }

  private row(page: ViewPage, index: number): HTMLElement {
    const name =
      page.size === null
        ? page.title
        : element(
            'a',
            { href: this.linkTo({ page: index, finding: page.findings.findIndex(({ tone }) => tone === 'change') }) },
            page.title,
          );
    return element(
      'tr',
      {},
      element('th', { scope: 'row' }, name),
      element('td', {}, badge(page.verdict)),
      element('td', {}, new FindingList(page.findings, BATCH.page, () => []).root, scoresElement(page)),
    );
  }
}

class FindingList {
  readonly root = element('ul', { class: 'findings plain' });
  private cards: HTMLElement[] = [];

  constructor(
    private readonly findings: ViewFinding[],
    first: number,
    private readonly linkOf: (finding: ViewFinding) => HTMLElement[],
  ) {
    this.showUpTo(first);
  }

  show(current: ViewFinding | undefined): void {
    const index = current ? this.findings.indexOf(current) : -1;
    if (index >= this.cards.length) this.showUpTo(index + BATCH.section);
    markCurrent(this.cards, this.cards[index]);
  }

  private showUpTo(count: number): void {
    this.cards = this.findings.slice(0, count).map((finding) => findingCard(finding, null, this.linkOf(finding)));
    const left = this.findings.length - count;
    const more = left > 0 && button(() => this.showUpTo(count + BATCH.section), { class: 'link' }, `${left} more`);
    fill(this.root, [...this.cards, more && element('li', {}, more)]);
  }
}
