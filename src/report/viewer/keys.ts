import { element, signButton } from './dom.js';

export interface Shortcut {
  /** As `KeyboardEvent.key` names them, with letters in lower case. */
  keys: string[];
  does: string;
  /** Given the index of the key that was pressed. */
  run(key: number): void;
}

const GESTURES = [
  ['Drag', 'Pan; on a page that fits, draw a box to ignore'],
  ['Shift + drag', 'Draw a box to ignore'],
  ['Ctrl + wheel', 'Zoom at the pointer, as does a double click'],
] as const;
const ARROWS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export function listenForKeys(shortcuts: Shortcut[]): void {
  document.addEventListener('keydown', (event) => {
    const { target } = event;
    const typing = target instanceof HTMLInputElement && target.type === 'search';
    // Many keyboards type brackets with AltGr, which Windows reports as Ctrl and Alt.
    const modified = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
    if (typing || modified || document.querySelector('dialog[open]')) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
    shortcut?.run(shortcut.keys.indexOf(key));
    if (shortcut || moveWithinList(event)) event.preventDefault();
  });
}

export function helpDialog(shortcuts: Shortcut[], versions: string): HTMLDialogElement {
  const row = (keys: readonly string[], does: string): HTMLElement[] => [
    element('dt', {}, ...keys.map((key) => element('kbd', {}, key.length === 1 ? key.toUpperCase() : key))),
    element('dd', {}, does),
  ];
  const rows = [
    ...shortcuts.map(({ keys, does }) => row(keys, does)),
    ...GESTURES.map(([how, does]) => row([how], does)),
  ];
  const dialog: HTMLDialogElement = element(
    'dialog',
    { 'aria-label': 'Keys and gestures' },
    element(
      'h2',
      {},
      'Keys and gestures',
      signButton(() => dialog.close(), '×', 'Close', 'Esc'),
    ),
    element('dl', {}, ...rows.flat()),
    element('p', { class: 'muted' }, versions),
  );
  return dialog;
}

/** The arrow keys move along the lists of pages and files. */
function moveWithinList({ key, target }: KeyboardEvent): boolean {
  const direction = ARROWS[key];
  if (!direction || !(target instanceof HTMLButtonElement)) return false;
  const items = [...(target.closest('nav')?.querySelectorAll('button') ?? [])].filter(({ hidden }) => !hidden);
  const next = items[items.indexOf(target) + direction];
  next?.click();
  next?.focus();
  return items.length > 0;
}
