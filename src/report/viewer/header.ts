import { plural } from '../../model/printable.js';
import type { ViewReport } from '../html/view.js';
import { button, element, signButton } from './dom.js';

export interface HeaderActions {
  stepChange(direction: 1 | -1): void;
  showChanges(): void;
  showHelp(): void;
}

/** The outcome, and the buttons that step through the changes. */
export class Header {
  readonly root: HTMLElement;
  private readonly counter = element('span', { class: 'counter' });

  constructor(
    private readonly report: ViewReport,
    private readonly stops: number,
    actions: HeaderActions,
  ) {
    const previous = signButton(() => actions.stepChange(-1), '‹', 'Previous change', 'P');
    const next = signButton(() => actions.stepChange(1), '›', 'Next change', 'N');
    const outcome = element('span', { class: 'outcome', 'data-status': String(report.status) }, report.outcome);
    this.root = element(
      'header',
      {},
      element('h1', {}, outcome, ' ', element('span', {}, report.detail)),
      element('p', { class: 'subject', title: report.subject }, report.subject),
      report.unjudged && element('p', { class: 'unjudged' }, element('b', {}, 'Not a whole run. '), report.unjudged),
      element(
        'div',
        { class: 'actions' },
        report.changes.length > 0 &&
          button(() => actions.showChanges(), { class: 'link', title: 'All changes (C)' }, 'All changes'),
        stops > 0 && element('div', { class: 'group' }, previous, this.counter, next),
        signButton(toggleTheme, '◐', 'Light or dark', 'T'),
        signButton(() => actions.showHelp(), '?', 'Keys and gestures', '?'),
      ),
    );
  }

  /** `stop` is -1 between changes. */
  showStop(stop: number): string {
    // Where one change shows in many places, the steps are not changes.
    const { length } = this.report.changes;
    const noun = length > 0 && length !== this.stops ? 'Finding' : 'Change';
    this.counter.textContent =
      stop < 0 ? plural(this.stops, noun.toLowerCase()) : `${noun} ${stop + 1} of ${this.stops}`;
    return this.counter.textContent;
  }
}

export function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = dark ? 'light' : 'dark';
}
