import { boxOf, grow, translate } from '../../model/box.js';
import { SIDES, type Side } from '../../model/sides.js';
import type { ViewFinding } from '../html/view.js';
import { type Child, element, place, SIDE_NAMES } from './dom.js';
import { loadImage } from './images.js';
import { MARK_GAP } from './pane.js';
import { wordsElement } from './words.js';

/** Close-ups wider than this, against their height, are stacked. */
const WIDE = 2;
const OPEN_WORDS = 6;

/** A finding's title, place, words and close-ups. */
export function findingCard(finding: ViewFinding, actions: Child[] = []): HTMLElement {
  const { tone, title, colours, closeUp, words } = finding;
  const swatches = SIDES.map((side) => {
    const swatch = colours && element('i', { class: 'swatch', title: SIDE_NAMES[side] });
    swatch?.style.setProperty('background', colours?.[side] ?? null);
    return swatch;
  });
  const rest = words.slice(OPEN_WORDS).map(wordsElement);
  const layout = closeUp && closeUp.box.width > WIDE * closeUp.box.height ? 'stacked' : 'beside';
  return element(
    'li',
    { class: 'finding', 'data-tone': tone },
    element('p', { class: 'title' }, title, ' ', ...swatches),
    ...words.slice(0, OPEN_WORDS).map(wordsElement),
    rest.length > 0 && element('details', {}, element('summary', {}, `${rest.length} more`), ...rest),
    closeUp &&
      element('div', { class: `close-ups ${layout}` }, ...SIDES.map((side) => closeUpFigure(finding, closeUp, side))),
    finding.box && element('div', { class: 'place' }, element('span', {}, finding.place), ...actions),
  );
}

function closeUpFigure(
  { title, box }: ViewFinding,
  closeUp: NonNullable<ViewFinding['closeUp']>,
  side: Side,
): HTMLElement {
  const corner = { x: -closeUp.box.x, y: -closeUp.box.y };
  const mark = box && place(element('div', { class: 'mark' }), translate(grow(box, MARK_GAP), corner));
  const frame = element('div', { class: 'close-up' }, mark);
  frame.style.setProperty('--across', String(closeUp.box.width));
  frame.style.setProperty('--down', String(closeUp.box.height));
  loadImage(closeUp[side], `Close-up of the ${side}: ${title}`).then(
    (image) => frame.prepend(place(image, boxOf(closeUp.box))),
    (error: Error) => frame.replaceWith(error.message),
  );
  return element('figure', { 'data-side': side }, element('figcaption', {}, SIDE_NAMES[side]), frame);
}
