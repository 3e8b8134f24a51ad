import type { Box } from '../../model/box.js';
import type { Pair } from '../../model/sides.js';

export type Child = Node | string | null | false | undefined;

export const SIDE_NAMES: Pair<string> = { original: 'Original', candidate: 'Candidate' };

/** Strings become text nodes, so nothing from a PDF is ever parsed as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, children);
  return made;
}

export function fill(parent: Element, children: Child[]): void {
  parent.replaceChildren();
  for (const child of children) {
    if (child) parent.append(child);
  }
}

export function button(
  action: () => void,
  attributes: Record<string, string>,
  ...children: Child[]
): HTMLButtonElement {
  const made = element('button', { type: 'button', ...attributes }, ...children);
  made.addEventListener('click', action);
  return made;
}

/** A button that shows a sign, and has a name for tooltips and screen readers. */
export function signButton(action: () => void, sign: string, name: string, key: string): HTMLButtonElement {
  return button(action, { class: 'sign', 'aria-label': name, title: `${name} (${key})` }, sign);
}

export function badge(verdict: string): HTMLElement {
  return element('span', { class: 'badge', 'data-verdict': verdict }, verdict);
}

/** The style sheet turns these into a position, in the unit that the parent sets. */
export function place<Placed extends HTMLElement>(target: Placed, box: Box): Placed {
  target.classList.add('placed');
  for (const key of ['x', 'y', 'width', 'height'] as const) target.style.setProperty(`--${key}`, String(box[key]));
  return target;
}

/** Marks one of `items` as the current one, and brings it into view. */
export function markCurrent(items: (HTMLElement | undefined)[], current: HTMLElement | undefined): void {
  for (const item of items) item?.setAttribute('aria-current', String(item === current));
  const scroller = current?.closest('.scroller');
  if (!current || !scroller) return;
  // Unlike scrollIntoView, this leaves the window where it is.
  const [inner, outer] = [current.getBoundingClientRect(), scroller.getBoundingClientRect()];
  const overhang = (before: number, after: number): number =>
    before < 0 ? before : Math.min(before, Math.max(0, after));
  scroller.scrollBy(
    overhang(inner.left - outer.left - 12, inner.right - outer.right + 12),
    overhang(inner.top - outer.top - 12, inner.bottom - outer.bottom + 12),
  );
}
