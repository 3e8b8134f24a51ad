import type { Spot, ViewFile, ViewReport } from '../html/view.js';
import { addressOf, positionAt } from './address.js';
import { announce } from './announce.js';
import { ChangeList } from './change-list.js';
import { element } from './dom.js';
import { FileList } from './file-list.js';
import { FindingsPanel } from './findings-panel.js';
import { Header } from './header.js';
import { helpDialog, listenForKeys } from './keys.js';
import { Overview } from './overview.js';
import { ReadingView } from './reading-view.js';
import { shortcutsOf } from './shortcuts.js';
import { Stage } from './stage.js';
import { compare, overviewOf, type Position, step, stopsOf, TEXT } from './stops.js';
import { Strip } from './strip.js';

/** Holds the position in the report, and keeps every part of the page at it. */
export class App {
  readonly root: HTMLElement;
  private position = overviewOf(0);
  private readonly stops: Position[];
  private readonly header: Header;
  private readonly files: FileList | null;
  private readonly changes: ChangeList | null;
  private readonly main: HTMLElement;
  private readonly help: HTMLDialogElement;
  private readonly strip = new Strip((page) => this.open({ ...this.position, page }, 'page'));
  private readonly overview = new Overview((spot) => this.linkTo(spot));
  private readonly reading = new ReadingView((spot) => this.linkTo(spot));
  private readonly stage = new Stage((spot) => this.go({ ...this.position, ...spot }));
  private readonly panel = new FindingsPanel({
    pick: (finding) => this.go({ ...this.position, finding }),
    zoom: () => this.stage.zoomToCurrent(),
    ignore: (box) => this.stage.offerIgnore(box, true),
  });
  private readonly pageView = element('div', { class: 'page-view', hidden: '' }, this.stage.root, this.panel.root);
  private readonly announcer = element('p', { class: 'spoken', role: 'status' });

  constructor(private readonly report: ViewReport) {
    const shortcuts = shortcutsOf(report.suite, this.stage, {
      step: (direction, unit) => this.step(direction, unit),
      open: (page) =>
        page === TEXT && this.position.page === TEXT ? this.leaveText() : this.open({ ...this.position, page }, 'page'),
      focusFilter: () => this.files?.focusFilter(),
      showChanges: () => this.goToChanges(),
      showHelp: () => this.help.showModal(),
    });
    this.stops = stopsOf(report);
    this.help = helpDialog(shortcuts, report.versions);
    this.header = new Header(report, this.stops.length, {
      stepChange: (direction) => this.step(direction, 'finding'),
      showChanges: () => this.goToChanges(),
      showHelp: () => this.help.showModal(),
    });
    this.changes = report.changes.length > 0 ? new ChangeList(report) : null;
    this.files = report.suite ? new FileList(report, (file) => this.open(overviewOf(file), 'file')) : null;
    this.main = element(
      'main',
      {},
      this.strip.root,
      this.pageView,
      this.overview.root,
      this.reading.root,
      this.announcer,
    );
    this.root = element(
      'div',
      { class: 'app' },
      this.header.root,
      this.files?.root,
      this.changes?.root,
      this.main,
      this.help,
    );
    listenForKeys(shortcuts);
  }

  start(): void {
    const showAddress = (): void => {
      const position = positionAt(location.hash, this.stops, this.report);
      if (position || !this.changes) this.show(position ?? this.stops[0] ?? overviewOf(0));
      else this.showChanges(true);
    };
    addEventListener('popstate', showAddress);
    showAddress();
  }

  private get file(): ViewFile | undefined {
    return this.report.files[this.position.file];
  }

  private goToChanges(): void {
    if (!this.changes || this.main.hidden) return;
    this.showChanges(true);
    history.pushState(null, '', '#changes');
  }

  private showChanges(isShown: boolean): void {
    this.main.hidden = isShown;
    if (this.changes) this.changes.root.hidden = !isShown;
    if (!isShown) return;
    this.files?.show(-1);
    this.header.showStop(-1);
  }

  private linkTo(spot: Spot): string {
    return addressOf({ ...this.position, ...spot });
  }

  /** Goes to the first change of a page or file, or to the place itself if it has none. */
  private open(place: Position, unit: 'page' | 'file'): void {
    if (place.page === TEXT) this.enterText();
    else this.go(this.stops.find((stop) => compare(stop, place, unit) === 0) ?? { ...place, finding: -1 });
  }

  /** At the edit that is the current change, if there is one. */
  private enterText(): void {
    if (!this.file?.text.length) return;
    const { page, finding } = this.position;
    this.buildText(this.file);
    const edit = this.reading.edits.findIndex(({ link }) => link?.page === page && link.finding === finding);
    this.go({ ...this.position, page: TEXT, finding: edit });
  }

  private leaveText(): void {
    const link = this.reading.edits[this.position.finding]?.link;
    if (link) this.go({ ...this.position, ...link });
    else this.open(overviewOf(this.position.file), 'file');
  }

  private buildText(file: ViewFile): void {
    this.reading.build(
      file,
      this.stops.filter((stop) => stop.file === this.position.file),
    );
  }

  /** In the text, the changes are its edits. */
  private step(direction: 1 | -1, unit: keyof Position): void {
    const rarest = this.main.hidden ? this.report.changes[0]?.example : undefined;
    const inText = this.position.page === TEXT && unit === 'finding';
    const stops = inText ? this.reading.edits.map((_, finding) => ({ ...this.position, finding })) : this.stops;
    const outside = { ...overviewOf(0), file: direction > 0 ? -1 : this.report.files.length };
    const next = rarest ?? step(stops, this.position, direction, unit) ?? step(stops, outside, direction, unit);
    if (next) this.go(next);
  }

  private go(position: Position): void {
    const hasMoved = this.main.hidden || compare(position, this.position, 'finding') !== 0;
    this.show(position);
    if (hasMoved) history.pushState(null, '', addressOf(position, this.stops));
  }

  private show(position: Position): void {
    const file = this.report.files[position.file];
    if (!file) return;
    this.position = position;
    this.showChanges(false);
    const page = file.pages[position.page];
    const staged = page !== undefined && page.size !== null;
    const inText = position.page === TEXT;
    this.pageView.hidden = !staged;
    this.reading.root.hidden = !inText;
    this.overview.root.hidden = staged || inText;
    this.files?.show(position.file);
    this.strip.show(file, position.page);
    if (staged) {
      this.stage.show(page, position, this.report.suite ? file.globs : null);
      this.panel.show(file, position);
      this.pageView.scrollTo(0, 0);
    } else if (inText) {
      this.buildText(file);
      this.reading.show(position.finding);
    } else {
      this.overview.show(file, position);
    }
    const link = inText && this.reading.edits[position.finding]?.link;
    const meant = { ...position, ...link };
    const counter = this.header.showStop(this.stops.findIndex((stop) => compare(stop, meant, 'finding') === 0));
    this.announcer.textContent = [counter, ...announce(file, meant, this.report.suite)].join('. ');
  }
}
