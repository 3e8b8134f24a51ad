import { SIDES } from '../../model/sides.js';
import type { ViewFinding } from '../html/view.js';
import { type Child, element, SIDE_NAMES } from './dom.js';
import { wordsElement } from './words.js';

const OPEN_WORDS = 6;

/** A finding's title, words and place. */
export function findingCard(finding: ViewFinding, pictures?: Child, actions: Child[] = []): HTMLElement {
  const { tone, title, colours, words } = finding;
  const swatches = SIDES.map((side) => {
    const swatch = colours && element('i', { class: 'swatch', title: SIDE_NAMES[side] });
    swatch?.style.setProperty('background', colours?.[side] ?? null);
    return swatch;
  });
  const rest = words.slice(OPEN_WORDS).map(wordsElement);
  return element(
    'li',
    { class: 'finding', 'data-tone': tone },
    element('p', { class: 'title' }, title, ' ', ...swatches),
    ...words.slice(0, OPEN_WORDS).map(wordsElement),
    rest.length > 0 && element('details', {}, element('summary', {}, `${rest.length} more`), ...rest),
    ...finding.remarks.map((remark) => element('p', { class: 'remark' }, remark)),
    pictures,
    actions.length > 0 &&
      element('div', { class: 'place' }, element('span', {}, finding.box && finding.place), ...actions),
  );
}
