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

export function copyButton(field: HTMLInputElement | HTMLTextAreaElement): HTMLButtonElement {
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(field.value);
      made.textContent = 'Copied';
    } catch {
      // Pages served without TLS have no clipboard.
      field.focus();
      made.textContent = 'Press Ctrl+C';
    }
  };
  const made = button(() => void copy(), { class: 'primary', 'aria-live': 'polite' }, 'Copy');
  return made;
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
  reveal(current);
}

/** Scrolls its list just enough to show `target` with a margin. Unlike scrollIntoView, this moves nothing else. */
export function reveal(target: HTMLElement | undefined, margin = 12): void {
  const scroller = target?.closest('.scroller');
  if (!target || !scroller) return;
  const [inner, outer] = [target.getBoundingClientRect(), scroller.getBoundingClientRect()];
  const overhang = (before: number, after: number): number =>
    before < 0 ? before : Math.min(before, Math.max(0, after));
  scroller.scrollBy(
    overhang(inner.left - outer.left - margin, inner.right - outer.right + margin),
    overhang(inner.top - outer.top - margin, inner.bottom - outer.bottom + margin),
  );
}

/** For screen readers only, most of which do not announce `del` and `ins`. */
export function spoken(text: string): HTMLElement {
  return element('span', { class: 'spoken', dir: 'ltr' }, text);
}
