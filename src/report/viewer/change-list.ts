import { plural } from '../../model/printable.js';
import type { ViewChange, ViewFile, ViewReport } from '../html/view.js';
import { addressOf } from './address.js';
import { ApprovalBar, type Ticked } from './approval-bar.js';
import { closeUps, pagePicture } from './close-ups.js';
import { button, type Child, element, fill } from './dom.js';
import { overviewOf } from './stops.js';

/** Cards that are built at once. */
const BATCH = 100;
/** More files are folded. */
const OPEN_FILES = 3;

/** The changes of the whole run, each with one example and its files. After a check of a baseline, they can be ticked. */
export class ChangeList {
  readonly root: HTMLElement;
  private readonly cards = element('ol');
  private readonly more = button(() => this.addCards(), { class: 'link' });
  private readonly bar: ApprovalBar | null;
  private readonly ticked: Ticked = { changes: new Set(), files: new Set() };
  /** A file is listed under each of its changes. */
  private readonly fileBoxes: { file: ViewFile; box: HTMLInputElement }[] = [];

  constructor(private readonly report: ViewReport) {
    this.bar = report.approval && new ApprovalBar(report.approval, report.files);
    const heading = element('h2', {}, `${plural(report.changes.length, 'change')}, rarest first`);
    const list = element('div', { class: 'scroller' }, heading, this.cards, this.more);
    this.root = element('section', { class: 'changes', 'aria-label': 'Changes' }, list, this.bar?.root);
    this.addCards();
  }

  private addCards(): void {
    const { changes } = this.report;
    const built = this.cards.childElementCount;
    this.cards.append(...changes.slice(built, built + BATCH).map((change) => this.card(change)));
    this.more.textContent = `${changes.length - this.cards.childElementCount} more`;
    this.more.hidden = changes.length === this.cards.childElementCount;
  }

  private card(change: ViewChange): HTMLElement {
    const { id, summary, reach, example } = change;
    const box = this.tickBox(this.ticked.changes, id, `Approve change ${id}`);
    return element(
      'li',
      { class: 'change' },
      element(
        'div',
        {},
        element('label', { class: 'title' }, box, element('bdi', {}, summary)),
        element(
          'p',
          { class: 'muted' },
          element('code', {}, id),
          element('b', {}, reach),
          element('a', { href: addressOf(example) }, 'Show'),
        ),
        this.places(change),
      ),
      this.example(change),
    );
  }

  private example({ example }: ViewChange): Child {
    const file = this.report.files[example.file] as ViewFile;
    const page = file.pages[example.page];
    const finding = page?.findings[example.finding];
    const whole = file.firstPage ?? page?.images?.candidate ?? page?.images?.original;
    return (finding && closeUps(finding, example, file.pages)) ?? (whole && pagePicture(whole, file.name));
  }

  private places({ places, example }: ViewChange): HTMLElement {
    const list = element('ul');
    const build = (): void =>
      fill(
        list,
        places.map(({ file, pages }) => this.place(file === example.file ? example : overviewOf(file), pages)),
      );
    if (places.length <= OPEN_FILES) {
      build();
      return list;
    }
    const folded = element('details', {}, element('summary', {}, 'Files'), list);
    folded.addEventListener('toggle', build, { once: true });
    return folded;
  }

  private place(position: ViewChange['example'], pages: string): HTMLElement {
    const file = this.report.files[position.file] as ViewFile;
    if (!this.report.suite) return element('li', { class: 'muted' }, pages);
    const box = this.tickBox(this.ticked.files, file, `Approve all of ${file.name}`);
    if (box) this.fileBoxes.push({ file, box });
    const others = file.changes.length - 1;
    const remarks = [pages, others > 0 && plural(others, 'other change'), !file.approvable && 'not all compared'];
    return element(
      'li',
      {},
      box,
      element('a', { href: addressOf(position) }, element('bdi', {}, file.name)),
      element('span', { class: 'muted' }, remarks.filter(Boolean).join('; ')),
    );
  }

  private tickBox<Thing>(ticked: Set<Thing>, thing: Thing, name: string): HTMLInputElement | null {
    if (!this.bar) return null;
    const box = element('input', { type: 'checkbox', 'aria-label': name, title: name });
    box.checked = ticked.has(thing);
    box.addEventListener('change', () => {
      if (!ticked.delete(thing)) ticked.add(thing);
      for (const each of this.fileBoxes) each.box.checked = this.ticked.files.has(each.file);
      this.bar?.show(this.ticked);
    });
    return box;
  }
}
