import { type Box, boxOf, clip, contains, grow, type Point } from '../../model/box.js';
import type { ViewPage } from '../html/view.js';
import { element, place } from './dom.js';
import { listenForGestures } from './gestures.js';
import { IgnoreBar } from './ignore-bar.js';
import { extentOf, isAvailable, layersOf, type Mode } from './layers.js';
import { Blinker, createSlider } from './overlays.js';
import { createPane, MARK_GAP, type PagePane } from './pane.js';
import { Toolbar } from './toolbar.js';
import { Viewport } from './viewport.js';

/** One page in one of the modes, with its toolbar. */
export class Stage {
  readonly root: HTMLElement;
  private readonly host = element('div', { class: 'stage marked', id: 'stage', role: 'tabpanel' });
  private readonly paneHolder = element('div', { class: 'panes' });
  readonly viewport: Viewport = new Viewport(this.host, (percent) => this.toolbar.showZoom(percent));
  readonly toolbar = new Toolbar(this.host, this.viewport, (mode) => this.setMode(mode));
  private readonly blinker = new Blinker(this.host);
  private readonly ignoreBar = new IgnoreBar(() => this.dismissBox());
  private panes: PagePane[] = [];
  private page: ViewPage | null = null;
  /** Kept while a page that lacks it is shown side by side. */
  private wantedMode: Mode = 'Side by side';
  private current = -1;
  private drawings = 0;

  constructor(private readonly onPick: (finding: number) => void) {
    this.host.append(this.paneHolder, createSlider(this.host), this.blinker.root, this.ignoreBar.root);
    this.root = element('div', { class: 'viewer' }, this.toolbar.root, this.host);
  }

  show(page: ViewPage, finding: number): void {
    this.current = finding;
    if (page === this.page) {
      this.showCurrent();
    } else {
      this.page = page;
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
    for (const { draft } of this.panes) place(draft, inside).hidden = false;
    this.ignoreBar.show(this.page.first, inside, finished);
  }

  dismissBox(): void {
    if (this.ignoreBar.root.contains(document.activeElement)) this.panes[0]?.scroller.focus();
    for (const { draft } of this.panes) draft.hidden = true;
    this.ignoreBar.root.hidden = true;
  }

  private async draw(page: ViewPage): Promise<void> {
    const drawing = ++this.drawings;
    const mode = isAvailable(this.wantedMode, page) ? this.wantedMode : 'Side by side';
    this.toolbar.showMode(mode, (other) => isAvailable(other, page));
    this.blinker.setActive(mode === 'Blink');
    this.host.setAttribute('aria-busy', 'true');
    const panes = await Promise.all(layersOf(mode, page).map((layer) => createPane(layer, page)));
    if (drawing !== this.drawings) return;

    this.dismissBox();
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
    if (hadFocus) panes[0]?.scroller.focus();
  }

  private pick(point: Point): void {
    this.dismissBox();
    const found = this.page?.findings.findIndex(({ box }) => box && contains(grow(box, 2 * MARK_GAP), point)) ?? -1;
    if (found >= 0 && found !== this.current) this.onPick(found);
  }

  private currentBox(): Box | null {
    return this.page?.findings[this.current]?.box ?? null;
  }

  private showCurrent(): void {
    this.highlight();
    const box = this.currentBox();
    if (box) this.viewport.centreOn(box);
  }

  private highlight(): void {
    for (const { marks } of this.panes) {
      for (const [index, mark] of marks.entries()) mark?.classList.toggle('current', index === this.current);
    }
  }
}
