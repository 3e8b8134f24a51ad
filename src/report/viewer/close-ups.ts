import { type Box, boundsOf, boxOf, clip, encloses, grow, overlaps } from '../../model/box.js';
import { SIDES, type Side } from '../../model/sides.js';
import type { Spot, ViewFinding, ViewMark, ViewPage } from '../html/view.js';
import { element, place, SIDE_NAMES } from './dom.js';
import { loadImage } from './images.js';
import { extentOf, sidePicture } from './layers.js';
import { isOwnedBy, markElement } from './pane.js';

interface Cut {
  side: Side;
  page: ViewPage;
  marks: ViewMark[];
  bounds: Box;
}

/** Close-ups wider than this, against their height, are stacked. */
const WIDE = 2;
/** Points around a change, in a close-up cut from the page's picture. */
const AROUND = { x: 40, y: 14 };

/** A change before and after: sharp if the comparison drew it so, and otherwise cut from where each side has it. */
export function closeUps(finding: ViewFinding, spot: Spot, pages: ViewPage[]): HTMLElement | null {
  const { title, tone, closeUp, sides } = finding;
  const cuts = SIDES.flatMap((side): Cut[] => {
    const page = pages[sides?.[side] ?? -1];
    const marks = page?.marks.filter((mark) => mark.side === side && isOwnedBy(mark, spot)) ?? [];
    if (!page || marks.length === 0 || !(closeUp || page.images?.[side])) return [];
    return [{ side, page, marks, bounds: boundsOf(marks.map(({ box }) => box)) }];
  });
  if (tone !== 'change' || cuts.length === 0) return null;
  const holdsAll = cuts.every(
    ({ page, bounds }) => page === pages[spot.page] && closeUp && encloses(grow(closeUp.box, 2), bounds),
  );
  const isOnePlace = cuts.every((cut) => cuts.every((other) => overlaps(grow(cut.bounds, AROUND.x, 0), other.bounds)));
  const sharp = holdsAll && isOnePlace ? closeUp : null;
  // Both sides are cut alike, so that they are shown at one scale.
  const [width, height] = (['width', 'height'] as const).map((key) =>
    Math.max(...cuts.map(({ bounds }) => bounds[key])),
  ) as [number, number];
  const shownOf = ({ bounds, page }: Cut): Box =>
    sharp?.box ?? clip(grow(bounds, AROUND.x + (width - bounds.width) / 2, AROUND.y), boxOf(extentOf(page)));
  const figures = cuts.map((cut) => {
    const { side, page } = cut;
    const description = `Close-up of the ${side}: ${title}`;
    const picture = async (): Promise<HTMLElement | string> =>
      sharp ? place(await loadImage(sharp[side], description), sharp.box) : sidePicture(side, page, description);
    const isElsewhere = cuts.some((other) => other.page.numbers[other.side] !== page.numbers[side]);
    return figure(
      `${SIDE_NAMES[side]}${isElsewhere ? `, page ${page.numbers[side]}` : ''}`,
      shownOf(cut),
      cut.marks,
      picture,
    );
  });
  const shape = sharp?.box ?? grow(boxOf({ width, height }), AROUND.x, AROUND.y);
  return element('div', { class: `close-ups ${shape.width > WIDE * shape.height ? 'stacked' : 'beside'}` }, ...figures);
}

/** A whole page, by the id of its image. */
export function pagePicture(id: string, name: string): HTMLElement {
  const frame = element('div', { class: 'page-picture' });
  whenVisible(frame, () =>
    loadImage(id, `A page of ${name}`).then(
      (image) => frame.append(image),
      (error: Error) => frame.append(error.message),
    ),
  );
  return frame;
}

function figure(
  caption: string,
  shown: Box,
  marks: ViewMark[],
  picture: () => Promise<HTMLElement | string>,
): HTMLElement {
  const sheet = place(element('div', {}, ...marks.map(markElement)), { ...shown, x: -shown.x, y: -shown.y });
  const frame = element('div', { class: 'close-up' }, sheet);
  frame.style.setProperty('--across', String(shown.width));
  frame.style.setProperty('--down', String(shown.height));
  whenVisible(frame, () =>
    picture().then(
      (image) => sheet.prepend(image),
      (error: Error) => frame.replaceWith(error.message),
    ),
  );
  return element('figure', {}, element('figcaption', {}, caption), frame);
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
