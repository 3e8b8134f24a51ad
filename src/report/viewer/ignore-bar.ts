import { type Box, POINTS_PER_INCH, toPixels } from '../../model/box.js';
import { copyButton, element, signButton } from './dom.js';

/** A box on a page. */
export interface Ignorable {
  box: Box;
  /** In the original, whose numbers masks go by. */
  page: number | null;
  /** In a suite: the globs that match its file. */
  file: string | null;
}

const HINTS = {
  inserted: 'This page is not in the original, so no mask can name it.',
  override:
    'Add this to "overrides" in the config file. It replaces any other "ignore" list for this file, and an --ignore flag outranks it.',
};

/** Shows what ignores a box, ready to copy: a flag, or for one file of a suite an override. */
export class IgnoreBar {
  readonly root: HTMLElement;
  private readonly flag = element('input', { readonly: '', 'aria-label': 'Override or flag that ignores this box' });
  private readonly everyPage = element('input', { type: 'checkbox' });
  private readonly everyFile = element('input', { type: 'checkbox' });
  private readonly fileChoice = element('label', {}, this.everyFile, 'every file');
  private readonly hint = element('small', { class: 'muted' });
  private readonly copy = copyButton(this.flag);
  private target: Ignorable | null = null;

  constructor(onClose: () => void) {
    for (const choice of [this.everyPage, this.everyFile]) choice.addEventListener('change', () => this.update());
    this.flag.addEventListener('focus', () => this.flag.select());
    this.root = element(
      'div',
      { class: 'ignore-bar', role: 'group', 'aria-label': 'Ignore a box', hidden: '' },
      this.flag,
      element('label', {}, this.everyPage, 'every page'),
      this.fileChoice,
      this.copy,
      signButton(onClose, '×', 'Close', 'Esc'),
      this.hint,
    );
  }

  show(target: Ignorable, takeFocus: boolean): void {
    // A mask on every file is never the default, not even after one was wanted.
    if (this.root.hidden) this.everyFile.checked = false;
    this.target = target;
    this.root.hidden = false;
    this.update();
    if (takeFocus) this.flag.focus({ preventScroll: true });
  }

  private update(): void {
    if (!this.target) return;
    const { box, page, file } = this.target;
    // Whole points, rounded outwards.
    const { x, y, width, height } = toPixels(box, POINTS_PER_INCH);
    const mask = `${this.everyPage.checked ? '' : `${page}:`}${[x, y, Math.max(1, width), Math.max(1, height)]}`;
    const isOverride = file !== null && !this.everyFile.checked;
    const isNameless = page === null && !this.everyPage.checked;
    const offer = isOverride ? `{ "files": ${file}, "ignore": ["${mask}"] }` : `--ignore ${mask}`;
    this.flag.value = isNameless ? '' : offer;
    this.hint.textContent = isNameless ? HINTS.inserted : HINTS.override;
    this.hint.hidden = !isNameless && !isOverride;
    this.fileChoice.hidden = file === null;
    this.copy.disabled = isNameless;
    this.copy.textContent = 'Copy';
  }
}
