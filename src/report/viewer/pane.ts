import { boxOf, grow } from '../../model/box.js';
import type { ViewPage } from '../html/view.js';
import { element, place } from './dom.js';
import { extentOf, type Layer } from './layers.js';
import type { Pane } from './viewport.js';

export interface PagePane extends Pane {
  root: HTMLElement;
  /** By the index of their finding. */
  marks: (HTMLElement | undefined)[];
  /** The box being drawn. */
  draft: HTMLElement;
}

/** Points between a change and its mark, which must not hide it. */
export const MARK_GAP = 2;

/** Resolves when its picture is ready, so that the stage never flashes empty. */
export async function createPane(layer: Layer, page: ViewPage): Promise<PagePane> {
  const picture = await layer.picture().catch((error: Error) => error.message);
  const marks = page.findings.map(({ box, tone }) =>
    box
      ? place(element('div', { class: 'mark', 'data-tone': tone }), grow(box, tone === 'mask' ? 0 : MARK_GAP))
      : undefined,
  );
  const draft = element('div', { class: 'draft', hidden: '' });
  const content = typeof picture === 'string' ? element('p', { class: 'absent' }, picture) : picture;
  const sheet = place(element('div', { class: 'sheet' }, content, ...marks, draft), boxOf(extentOf(page)));
  const label = `${page.title}, ${layer.name}; the arrow keys pan`;
  const scroller = element('div', { class: 'window', tabindex: '0', role: 'group', 'aria-label': label }, sheet);
  const caption = element('div', { class: 'caption' }, ...layer.caption);
  const root = element('div', { class: 'pane', 'data-layer': layer.name }, scroller, caption);
  return { root, scroller, sheet, marks, draft };
}
