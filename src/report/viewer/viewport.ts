import { type Box, centreOf, type Point, type Size } from '../../model/box.js';

/** A scrolling window onto a sheet the size of the page. */
export interface Pane {
  scroller: HTMLElement;
  sheet: HTMLElement;
}

/** CSS pixels per point at 100%. */
const ACTUAL_SIZE = 96 / 72;
export const ZOOM_STEP = 1.5;
const MOST_ZOOM = 16 * ACTUAL_SIZE;
const MOST_ZOOM_TO_BOX = 3 * ACTUAL_SIZE;
/** How much of the window a box may fill. */
const ROOM = 0.8;
/** The sheet's margins in stage.css, across and down. */
const MARGINS = { width: 32, height: 60 };

/** One zoom and one position, shared by all panes. */
export class Viewport {
  private panes: Pane[] = [];
  private extent: Size = { width: 1, height: 1 };
  /** Null follows the size of the window. */
  private chosenZoom: number | null = null;
  private centre: Point = { x: 0, y: 0 };
  /** Where each pane was last put. Its scroll event for that must not move the others back. */
  private readonly placed = new WeakMap<HTMLElement, string>();

  constructor(
    private readonly host: HTMLElement,
    private readonly onZoom: (percent: number) => void,
  ) {
    new ResizeObserver(() => this.apply()).observe(host);
  }

  get isFitted(): boolean {
    return this.chosenZoom === null;
  }

  attach(panes: Pane[], extent: Size): void {
    this.panes = panes;
    this.extent = extent;
    for (const pane of panes) {
      const { scroller } = pane;
      scroller.addEventListener('scroll', () => this.placed.get(scroller) === offsetsOf(scroller) || this.follow(pane));
    }
    this.apply();
  }

  fit(): void {
    this.chosenZoom = null;
    this.apply();
  }

  /** `anchor`, a point of the page, stays where it is on the screen. */
  zoomBy(factor: number, anchor: Point = this.centre): void {
    const before = this.zoom();
    const wanted = Math.min(before * factor, MOST_ZOOM);
    this.chosenZoom = wanted > this.fittingZoom(this.extent) ? wanted : null;
    const kept = before / this.zoom();
    this.centre = { x: anchor.x + (this.centre.x - anchor.x) * kept, y: anchor.y + (this.centre.y - anchor.y) * kept };
    this.apply();
  }

  zoomTo(box: Box): void {
    this.centre = centreOf(box);
    this.zoomBy(Math.min(ROOM * this.fittingZoom(box), MOST_ZOOM_TO_BOX) / this.zoom());
  }

  /** Zooms out as far as it must to show all of the box. */
  centreOn(box: Box): void {
    this.centre = centreOf(box);
    if (!this.isFitted) this.zoomBy(Math.min(1, (ROOM * this.fittingZoom(box)) / this.zoom()));
  }

  /** Where a point of the screen lies on the page. */
  pointAt({ sheet }: Pane, screen: Point): Point {
    const { left, top } = sheet.getBoundingClientRect();
    return { x: (screen.x - left) / this.zoom(), y: (screen.y - top) / this.zoom() };
  }

  private zoom(): number {
    return this.chosenZoom ?? this.fittingZoom(this.extent);
  }

  private fittingZoom({ width, height }: Size): number {
    const { offsetWidth = 0, offsetHeight = 0 } = this.panes[0]?.scroller ?? {};
    return Math.max(
      0.01,
      Math.min((offsetWidth - MARGINS.width - 1) / width, (offsetHeight - MARGINS.height - 1) / height),
    );
  }

  private apply(): void {
    const zoom = this.zoom();
    this.host.style.setProperty('--unit', `${zoom}px`);
    this.host.classList.toggle('fitted', this.isFitted);
    this.host.classList.toggle('magnified', zoom > 4 * ACTUAL_SIZE);
    for (const { scroller, sheet } of this.panes) {
      scroller.scrollTo(
        sheet.offsetLeft + this.centre.x * zoom - scroller.clientWidth / 2,
        sheet.offsetTop + this.centre.y * zoom - scroller.clientHeight / 2,
      );
    }
    if (this.panes[0]) this.follow(this.panes[0]);
    this.onZoom(Math.round((100 * zoom) / ACTUAL_SIZE));
  }

  private follow({ scroller, sheet }: Pane): void {
    if (scroller.clientWidth === 0) return;
    const { scrollLeft, scrollTop } = scroller;
    this.centre = {
      x: (scrollLeft + scroller.clientWidth / 2 - sheet.offsetLeft) / this.zoom(),
      y: (scrollTop + scroller.clientHeight / 2 - sheet.offsetTop) / this.zoom(),
    };
    for (const { scroller: other } of this.panes) {
      if (other !== scroller) other.scrollTo(scrollLeft, scrollTop);
      this.placed.set(other, offsetsOf(other));
    }
  }
}

function offsetsOf({ scrollLeft, scrollTop }: HTMLElement): string {
  return `${scrollLeft} ${scrollTop}`;
}
