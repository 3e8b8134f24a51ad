import { type Box, POINTS_PER_INCH, toPixels } from '../../model/box.js';
import { button, element, signButton } from './dom.js';

/** Shows the `--ignore` flag for a box, ready to copy. */
export class IgnoreBar {
  readonly root: HTMLElement;
  private readonly flag = element('input', { readonly: '', 'aria-label': 'Flag that ignores this box' });
  private readonly everyPage = element('input', { type: 'checkbox' });
  private readonly copy = button(() => void this.copyFlag(), { class: 'primary', 'aria-live': 'polite' }, 'Copy');
  private page = 1;
  private numbers = '';

  constructor(onClose: () => void) {
    this.everyPage.addEventListener('change', () => this.update());
    this.flag.addEventListener('focus', () => this.flag.select());
    this.root = element(
      'div',
      { class: 'ignore-bar', role: 'group', 'aria-label': 'Ignore a box', hidden: '' },
      this.flag,
      element('label', {}, this.everyPage, 'every page'),
      this.copy,
      signButton(onClose, '×', 'Close', 'Esc'),
    );
  }

  show(page: number, box: Box, takeFocus: boolean): void {
    // Whole points, rounded outwards.
    const { x, y, width, height } = toPixels(box, POINTS_PER_INCH);
    this.page = page;
    this.numbers = [x, y, Math.max(1, width), Math.max(1, height)].join(',');
    this.root.hidden = false;
    this.update();
    if (takeFocus) this.flag.focus({ preventScroll: true });
  }

  private update(): void {
    this.flag.value = `--ignore ${this.everyPage.checked ? '' : `${this.page}:`}${this.numbers}`;
    this.copy.textContent = 'Copy';
  }

  private async copyFlag(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.flag.value);
      this.copy.textContent = 'Copied';
    } catch {
      // Pages served without TLS have no clipboard.
      this.flag.focus();
      this.copy.textContent = 'Press Ctrl+C';
    }
  }
}
