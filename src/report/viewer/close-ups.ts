import { type Box, boxOf, clip, grow } from '../../model/box.js';
import { SIDES, type Side } from '../../model/sides.js';
import type { ViewFinding, ViewPage } from '../html/view.js';
import { element, place, SIDE_NAMES } from './dom.js';
import { loadImage } from './images.js';
import { extentOf, sidePicture } from './layers.js';
import { MARK_GAP } from './pane.js';

/** Close-ups wider than this, against their height, are stacked. */
const WIDE = 2;
/** Points around a change, in a close-up cut from the page's picture. */
const AROUND = { x: 30, y: 12 };

/** A change before and after: sharp if the comparison drew it so, and otherwise cut from the page's pictures. */
export function closeUps({ title, box, tone, closeUp }: ViewFinding, page: ViewPage): HTMLElement | null {
  if (!box || tone !== 'change' || !(closeUp || (page.images?.original && page.images.candidate))) return null;
  const shown = closeUp?.box ?? clip(grow(box, AROUND.x, AROUND.y), boxOf(extentOf(page)));
  const figures = SIDES.map((side) => {
    const description = `Close-up of the ${side}: ${title}`;
    const picture = async (): Promise<HTMLElement | string> =>
      closeUp ? place(await loadImage(closeUp[side], description), shown) : sidePicture(side, page, description);
    return figure(side, shown, box, picture);
  });
  return element('div', { class: `close-ups ${shown.width > WIDE * shown.height ? 'stacked' : 'beside'}` }, ...figures);
}

function figure(side: Side, shown: Box, marked: Box, picture: () => Promise<HTMLElement | string>): HTMLElement {
  const mark = place(element('div', { class: 'mark' }), grow(marked, MARK_GAP));
  const sheet = place(element('div', {}, mark), { ...shown, x: -shown.x, y: -shown.y });
  const frame = element('div', { class: 'close-up' }, sheet);
  frame.style.setProperty('--across', String(shown.width));
  frame.style.setProperty('--down', String(shown.height));
  whenVisible(frame, () =>
    picture().then(
      (image) => sheet.prepend(image),
      (error: Error) => frame.replaceWith(error.message),
    ),
  );
  return element('figure', {}, element('figcaption', {}, SIDE_NAMES[side]), frame);
}

/** A page can have hundreds of changes, of which the panel shows a few. */
function whenVisible(target: HTMLElement, run: () => void): void {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    run();
  });
  observer.observe(target);
}
