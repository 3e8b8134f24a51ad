import type { ViewReport } from '../html/view.js';
import { element } from './dom.js';
import { FileList } from './file-list.js';
import { FindingsPanel } from './findings-panel.js';
import { Header, toggleTheme } from './header.js';
import { helpDialog, listenForKeys, type Shortcut } from './keys.js';
import { MODES } from './layers.js';
import { Overview } from './overview.js';
import { Stage } from './stage.js';
import { compare, overviewOf, type Position, step, stopsOf } from './stops.js';
import { Strip } from './strip.js';
import { ZOOM_STEP } from './viewport.js';

/** Holds the position in the report, and keeps every part of the page at it. */
export class App {
  readonly root: HTMLElement;
  private position = overviewOf(0);
  private readonly stops: Position[];
  private readonly header: Header;
  private readonly files: FileList | null;
  private readonly help: HTMLDialogElement;
  private readonly strip = new Strip((page) => this.open({ ...this.position, page }, 'page'));
  private readonly overview = new Overview((page) => this.open({ ...this.position, page }, 'page'));
  private readonly stage = new Stage((finding) => this.go({ ...this.position, finding }));
  private readonly panel = new FindingsPanel({
    pick: (finding) => this.go({ ...this.position, finding }),
    zoom: () => this.stage.zoomToCurrent(),
    ignore: (box) => this.stage.offerIgnore(box, true),
  });
  private readonly pageView = element('div', { class: 'page-view', hidden: '' }, this.stage.root, this.panel.root);
  private readonly announcer = element('p', { class: 'spoken', role: 'status' });

  constructor(private readonly report: ViewReport) {
    const shortcuts = this.shortcuts();
    this.stops = stopsOf(report);
    this.help = helpDialog(shortcuts, report.versions);
    this.header = new Header(report, this.stops.length, {
      stepChange: (direction) => this.step(direction, 'finding'),
      showHelp: () => this.help.showModal(),
    });
    this.files = report.suite ? new FileList(report, (file) => this.open(overviewOf(file), 'file')) : null;
    const main = element('main', {}, this.strip.root, this.pageView, this.overview.root, this.announcer);
    this.root = element('div', { class: 'app' }, this.header.root, this.files?.root, main, this.help);
    listenForKeys(shortcuts);
  }

  start(): void {
    this.go(this.stops[0] ?? overviewOf(0));
  }

  /** Goes to the first change of a page or file, or to the place itself if it has none. */
  private open(place: Position, unit: 'page' | 'file'): void {
    this.go(this.stops.find((stop) => compare(stop, place, unit) === 0) ?? { ...place, finding: -1 });
  }

  private step(direction: 1 | -1, unit: keyof Position): void {
    const outside = { ...overviewOf(0), file: direction > 0 ? -1 : this.report.files.length };
    const next = step(this.stops, this.position, direction, unit) ?? step(this.stops, outside, direction, unit);
    if (next) this.go(next);
  }

  private go(position: Position): void {
    const file = this.report.files[position.file];
    if (!file) return;
    this.position = position;
    const page = file.pages[position.page];
    const staged = page !== undefined && page.verdict !== 'PASS';
    this.pageView.hidden = !staged;
    this.overview.root.hidden = staged;
    this.files?.show(position.file);
    this.strip.show(file, position.page);
    if (staged) {
      this.stage.show(page, position.finding);
      this.panel.show(page, position.finding);
    } else {
      this.overview.show(file, position.page);
    }
    const counter = this.header.showStop(this.stops.findIndex((stop) => compare(stop, position, 'finding') === 0));
    const finding = page?.findings[position.finding];
    const words = finding?.words
      .slice(0, 3)
      .map(({ original, candidate }) => `was ${original || 'nothing'}, now ${candidate || 'nothing'}`);
    const spoken = [
      counter,
      this.report.suite && file.name,
      page?.title ?? 'Overview',
      finding?.title,
      ...(words ?? []),
    ];
    this.announcer.textContent = spoken.filter(Boolean).join('. ');
  }

  private shortcuts(): Shortcut[] {
    const { stage } = this;
    const direction = (key: number): 1 | -1 => (key === 0 ? -1 : 1);
    const inSuites: Shortcut[] = [
      { keys: [',', '.'], does: 'Previous or next changed file', run: (key) => this.step(direction(key), 'file') },
      { keys: ['/'], does: 'Filter the files', run: () => this.files?.focusFilter() },
    ];
    return [
      { keys: ['n', 'j'], does: 'Next change', run: () => this.step(1, 'finding') },
      { keys: ['p', 'k'], does: 'Previous change', run: () => this.step(-1, 'finding') },
      { keys: ['[', ']'], does: 'Previous or next changed page', run: (key) => this.step(direction(key), 'page') },
      ...(this.report.suite ? inSuites : []),
      { keys: ['o'], does: 'Overview of the file', run: () => this.go(overviewOf(this.position.file)) },
      {
        keys: MODES.map((_, index) => `${index + 1}`),
        does: MODES.join(', '),
        run: (key) => stage.setMode(MODES[key] ?? MODES[0]),
      },
      { keys: ['b'], does: 'Flip between the two sides', run: () => stage.flip() },
      { keys: ['z'], does: 'Zoom to the change, and back', run: () => stage.toggleZoom() },
      { keys: ['+', '='], does: 'Zoom in', run: () => stage.viewport.zoomBy(ZOOM_STEP) },
      { keys: ['-'], does: 'Zoom out', run: () => stage.viewport.zoomBy(1 / ZOOM_STEP) },
      { keys: ['0'], does: 'Fit the page', run: () => stage.viewport.fit() },
      { keys: ['m'], does: 'Show or hide the marks', run: () => stage.toolbar.marks.click() },
      { keys: ['i'], does: 'Make every drag draw a box to ignore', run: () => stage.toolbar.boxTool.click() },
      { keys: ['Escape'], does: 'Drop the box', run: () => stage.dismissBox() },
      { keys: ['t'], does: 'Light or dark', run: toggleTheme },
      { keys: ['?'], does: 'This list', run: () => this.help.showModal() },
    ];
  }
}
