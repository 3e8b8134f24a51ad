import { boxOf, grow } from '../../model/box.js';
import type { Spot, ViewMark, ViewPage } from '../html/view.js';
import { element, place } from './dom.js';
import { extentOf, type Layer } from './layers.js';
import type { Pane } from './viewport.js';

export interface PagePane extends Pane {
  root: HTMLElement;
  marks: Map<ViewMark, HTMLElement>;
  /** The box being drawn. */
  draft: HTMLElement;
}

/** Points between a change and its mark, which must not hide it. */
export const MARK_GAP = 2;

const OTHER_SIDES: Partial<Record<Layer['name'], string>> = { original: 'candidate', candidate: 'original' };

/** Resolves when its picture is ready, so that the stage never flashes empty. */
export async function createPane(layer: Layer, page: ViewPage): Promise<PagePane> {
  const picture = await layer.picture().catch((error: Error) => error.message);
  // A picture of both sides has the marks of both.
  const own = page.marks.filter(({ side }) => side !== OTHER_SIDES[layer.name]);
  const marks = new Map(own.map((mark) => [mark, markElement(mark)]));
  const draft = element('div', { class: 'draft', hidden: '' });
  const content = typeof picture === 'string' ? element('p', { class: 'absent' }, picture) : picture;
  const sheet = place(element('div', { class: 'sheet' }, content, ...marks.values(), draft), boxOf(extentOf(page)));
  const label = `${page.title}, ${layer.name}; the arrow keys pan`;
  const scroller = element('div', { class: 'window', tabindex: '0', role: 'group', 'aria-label': label }, sheet);
  const caption = element('div', { class: 'caption' }, ...layer.caption);
  const root = element('div', { class: 'pane', 'data-layer': layer.name }, scroller, caption);
  return { root, scroller, sheet, marks, draft };
}

export function markElement({ box, tone, shape, side }: ViewMark): HTMLElement {
  const attributes = { class: 'mark', 'data-tone': tone, 'data-shape': shape, 'data-side': side };
  if (shape === 'box') return place(element('div', attributes), grow(box, tone === 'mask' ? 0 : MARK_GAP));
  return place(element('div', attributes), grow(box, shape === 'gap' ? 0 : 1, 0));
}

export function isOwnedBy({ owner }: ViewMark, { page, finding }: Spot): boolean {
  return owner.page === page && owner.finding === finding;
}
