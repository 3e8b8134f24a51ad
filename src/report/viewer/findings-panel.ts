import { type Box, grow } from '../../model/box.js';
import type { Spot, ViewFile, ViewPage } from '../html/view.js';
import { closeUps } from './close-ups.js';
import { badge, button, element, fill, markCurrent } from './dom.js';
import { findingCard } from './finding-card.js';
import { MARK_GAP } from './pane.js';
import { documentChanges } from './stops.js';

export interface PanelActions {
  pick(finding: number): void;
  zoom(): void;
  ignore(box: Box): void;
}

/** Beside the stage: what was found on its page. */
export class FindingsPanel {
  readonly root = element('aside', { class: 'panel scroller', 'aria-label': 'Findings on this page' });
  private page: ViewPage | null = null;
  private cards: HTMLElement[] = [];

  constructor(private readonly actions: PanelActions) {}

  show(file: ViewFile, spot: Spot): void {
    if (file.pages[spot.page] !== this.page) this.build(file, spot.page);
    markCurrent(this.cards, this.cards[spot.finding]);
  }

  private build(file: ViewFile, pageIndex: number): void {
    const { pages } = file;
    const naming = documentChanges(file).filter(({ link }) => link?.page === pageIndex);
    const page = pages[pageIndex] as ViewPage;
    const { pick, zoom, ignore } = this.actions;
    this.page = page;
    this.cards = page.findings.map((finding, index) => {
      const { box, tone, place } = finding;
      if (!box) return findingCard(finding);
      const action = (name: string, run: () => void): HTMLElement => {
        const onClick = (): void => {
          pick(index);
          run();
        };
        return button(onClick, { class: 'link', 'aria-label': `${name}: ${place}` }, name);
      };
      const card = findingCard(finding, closeUps(finding, { page: pageIndex, finding: index }, pages), [
        action('Zoom', zoom),
        tone !== 'mask' && action('Ignore', () => ignore(grow(box, MARK_GAP))),
      ]);
      card.addEventListener('click', () => pick(index));
      return card;
    });
    fill(this.root, [
      element('h2', {}, page.title, ' ', badge(page.verdict)),
      element('ol', { class: 'findings' }, ...this.cards, ...naming.map((finding) => findingCard(finding))),
      scoresElement(page),
    ]);
    this.root.scrollTo(0, 0);
  }
}

/** Each score stays on one line. */
export function scoresElement({ scores }: ViewPage): HTMLElement {
  const parts = scores.replace(/= +/g, '=').split(/ +/);
  const known = parts.filter((part) => !part.endsWith('n/a'));
  return element('p', { class: 'scores' }, ...known.map((part) => element('span', {}, `${part} `)));
}
