import { areaOf, type Box, boxOf, clip, contains, grow, type Point } from '../../model/box.js';
import type { Spot, ViewPage } from '../html/view.js';
import { element, place } from './dom.js';
import { listenForGestures } from './gestures.js';
import { IgnoreBar } from './ignore-bar.js';
import { extentOf, isAvailable, layersOf, type Mode } from './layers.js';
import { Blinker, Slider } from './overlays.js';
import { createPane, isOwnedBy, MARK_GAP, type PagePane } from './pane.js';
import { Toolbar } from './toolbar.js';
import { Viewport } from './viewport.js';

/** One page in one of the modes, with its toolbar. */
export class Stage {
  readonly root: HTMLElement;
  private readonly host = element('div', { class: 'stage marked', id: 'stage', role: 'tabpanel' });
  private readonly paneHolder = element('div', { class: 'panes' });
  readonly viewport: Viewport = new Viewport(this.host, (percent) => this.toolbar.showZoom(percent));
  readonly toolbar = new Toolbar(this.host, this.viewport, (mode) => this.setMode(mode));
  private readonly slider = new Slider(this.host);
  private readonly blinker = new Blinker(this.host);
  private readonly ignoreBar = new IgnoreBar(() => this.dismissBox());
  private panes: PagePane[] = [];
  private page: ViewPage | null = null;
  /** Kept while a page that lacks it is shown side by side. */
  private wantedMode: Mode = 'Side by side';
  private current: Spot = { page: -1, finding: -1 };
  /** In a suite: the globs that match the page's file. */
  private file: string | null = null;
  private drawnBox: Box | null = null;
  private drawings = 0;

  constructor(private readonly onPick: (spot: Spot) => void) {
    this.host.append(this.paneHolder, this.slider.root, this.blinker.root, this.ignoreBar.root);
    this.root = element('div', { class: 'viewer' }, this.toolbar.root, this.host);
  }

  show(page: ViewPage, spot: Spot, file: string | null): void {
    this.current = spot;
    this.file = file;
    if (page === this.page) {
      this.showCurrent();
    } else {
      this.page = page;
      this.dismissBox();
      void this.draw(page).then(() => this.showCurrent());
    }
  }

  setMode(mode: Mode): void {
    if (!this.page || !isAvailable(mode, this.page)) return;
    this.wantedMode = mode;
    void this.draw(this.page);
  }

  zoomToCurrent(): void {
    const box = this.currentBox();
    if (box) this.viewport.zoomTo(box);
    this.highlight();
    this.focus();
  }

  /** The arrow keys pan the pane that has the focus. */
  focus(): void {
    this.panes[0]?.scroller.focus({ preventScroll: true });
  }

  toggleZoom(): void {
    if (this.viewport.isFitted) this.zoomToCurrent();
    else this.viewport.fit();
  }

  flip(): void {
    this.setMode('Blink');
    this.blinker.flip();
  }

  offerIgnore(box: Box, finished: boolean): void {
    if (!this.page) return;
    const inside = clip(box, boxOf(extentOf(this.page)));
    if (areaOf(inside) === 0) return;
    this.showBox(inside);
    this.ignoreBar.show({ box: inside, page: this.page.numbers.original, file: this.file }, finished);
  }

  dismissBox(): void {
    if (this.ignoreBar.root.contains(document.activeElement)) this.focus();
    this.showBox(null);
    this.ignoreBar.root.hidden = true;
  }

  private showBox(box: Box | null): void {
    this.drawnBox = box;
    for (const { draft } of this.panes) (box ? place(draft, box) : draft).hidden = !box;
  }

  private async draw(page: ViewPage): Promise<void> {
    const drawing = ++this.drawings;
    const mode = isAvailable(this.wantedMode, page) ? this.wantedMode : 'Side by side';
    this.toolbar.showMode(mode, (other) => isAvailable(other, page));
    this.blinker.setActive(mode === 'Blink');
    this.host.setAttribute('aria-busy', 'true');
    const panes = await Promise.all(layersOf(mode, page).map((layer) => createPane(layer, page)));
    if (drawing !== this.drawings) return;

    const hadFocus = this.paneHolder.contains(document.activeElement);
    this.panes = panes;
    this.paneHolder.replaceChildren(...panes.map(({ root }) => root));
    this.host.setAttribute('aria-label', mode);
    this.host.setAttribute('aria-busy', 'false');
    this.viewport.attach(panes, extentOf(page));
    for (const pane of panes) {
      listenForGestures(pane, {
        viewport: this.viewport,
        wantsBox: () => this.host.classList.contains('drawing'),
        onBox: (box, finished) => this.offerIgnore(box, finished),
        onClick: (point) => this.pick(point),
      });
    }
    this.highlight();
    this.showBox(this.drawnBox);
    if (hadFocus) this.focus();
  }

  private pick(point: Point): void {
    this.dismissBox();
    const hits = this.page?.marks.filter(({ box }) => contains(grow(box, 2 * MARK_GAP), point)) ?? [];
    // The smallest, so that a frame does not hide the changes inside it.
    const [hit] = hits.sort((a, b) => areaOf(a.box) - areaOf(b.box));
    if (hit && !isOwnedBy(hit, this.current)) this.onPick(hit.owner);
  }

  private currentBox(): Box | null {
    return this.page?.findings[this.current.finding]?.box ?? null;
  }

  private showCurrent(): void {
    const box = this.currentBox();
    if (box) this.viewport.centreOn(box);
    this.highlight();
  }

  private highlight(): void {
    const marks = this.panes.flatMap((pane) => [...pane.marks]);
    const current = marks.filter(([mark, shown]) => shown.classList.toggle('current', isOwnedBy(mark, this.current)));
    if (this.wantedMode === 'Slider') this.slider.avoid(current.map(([, shown]) => shown));
  }
}
