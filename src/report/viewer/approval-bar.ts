import { plural } from '../../model/printable.js';
import type { ViewFile, ViewReport } from '../html/view.js';
import { copyButton, element } from './dom.js';

/** What was ticked: changes by their ids, and whole files. */
export interface Ticked {
  changes: Set<string>;
  files: Set<ViewFile>;
}

/** Shows the command that approves what is ticked, and nothing else. */
export class ApprovalBar {
  readonly root: HTMLElement;
  private readonly command = element('textarea', { readonly: '', rows: '2', 'aria-label': 'Command that approves' });
  private readonly effect = element('p', { 'aria-live': 'polite' });
  private readonly copy = copyButton(this.command);

  constructor(
    private readonly approval: NonNullable<ViewReport['approval']>,
    private readonly files: ViewFile[],
  ) {
    this.command.addEventListener('focus', () => this.command.select());
    this.root = element('div', { class: 'approval' }, this.effect, this.command, this.copy);
    this.show({ changes: new Set(), files: new Set() });
  }

  show(ticked: Ticked): void {
    const isTicked = (id: string): boolean => ticked.changes.has(id);
    const approved = this.files.filter((file) => ticked.files.has(file) || isCovered(file, ticked));
    const held = this.files.filter((file) => file.changes.some(isTicked)).length;
    const left = held - approved.filter((file) => file.changes.some(isTicked)).length;
    // A file's name approves all of it, and --accept would only narrow that.
    const choice =
      ticked.files.size > 0
        ? approved.map(({ operand }) => operand)
        : [...ticked.changes].map((id) => `--accept ${id}`);
    const isEmpty = approved.length === 0;
    this.command.value = isEmpty ? '' : [this.approval.start, ...choice, this.approval.options].join(' ');
    this.command.hidden = this.copy.hidden = isEmpty;
    this.copy.textContent = 'Copy';
    const rest = `${plural(left, 'file')} with a ticked change ${left === 1 ? 'has' : 'have'} more to review.`;
    this.effect.textContent =
      isEmpty && left === 0
        ? 'Tick changes or files to get the command that approves them.'
        : `This approves ${plural(approved.length, 'file')}. ${left > 0 ? rest : ''}`.trim();
  }
}

function isCovered({ changes, approvable }: ViewFile, ticked: Ticked): boolean {
  return approvable && changes.every((id) => ticked.changes.has(id));
}
