import { type Box, boxFromEdges, type Point } from '../../model/box.js';
import type { Pane, Viewport } from './viewport.js';

export interface GestureTargets {
  viewport: Viewport;
  /** Whether the box tool is on. */
  wantsBox(): boolean;
  onBox(box: Box, finished: boolean): void;
  onClick(point: Point): void;
}

/** Screen pixels before a press becomes a drag. */
const SLACK = 4;

/** A drag pans, or draws a box: with Shift, with the box tool, or when the whole page shows and there is nothing to pan. */
export function listenForGestures(pane: Pane, targets: GestureTargets): void {
  const { viewport } = targets;
  const pointOf = (event: MouseEvent): Point => viewport.pointAt(pane, { x: event.clientX, y: event.clientY });
  const onWheel = (event: WheelEvent): void => {
    // A pinch on a touchpad arrives as Ctrl and the wheel.
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    viewport.zoomBy(Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100), pointOf(event));
  };
  pane.scroller.addEventListener('wheel', onWheel, { passive: false });
  pane.sheet.addEventListener('dblclick', (event) =>
    viewport.isFitted ? viewport.zoomBy(3, pointOf(event)) : viewport.fit(),
  );
  pane.scroller.addEventListener('pointerdown', (down) => {
    const { clientWidth, clientHeight } = pane.scroller;
    const isOnScrollBar =
      down.target === pane.scroller && (down.offsetX >= clientWidth || down.offsetY >= clientHeight);
    if (down.button !== 0 || isOnScrollBar) return;
    const drawing = down.shiftKey || targets.wantsBox() || (viewport.isFitted && down.pointerType !== 'touch');
    const start = pointOf(down);
    const { scrollLeft, scrollTop } = pane.scroller;
    trackDrag(pane.sheet, down, (event, dragged, finished) => {
      if (!dragged) targets.onClick(start);
      else if (drawing) targets.onBox(between(start, pointOf(event)), finished);
      else pane.scroller.scrollTo(scrollLeft + down.clientX - event.clientX, scrollTop + down.clientY - event.clientY);
    });
  });
}

function trackDrag(
  target: HTMLElement,
  down: PointerEvent,
  report: (event: PointerEvent, dragged: boolean, finished: boolean) => void,
): void {
  const listening = new AbortController();
  const { signal } = listening;
  let dragged = false;
  const onMove = (event: PointerEvent): void => {
    dragged ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLACK;
    if (dragged) report(event, true, false);
  };
  target.setPointerCapture(down.pointerId);
  target.addEventListener('pointermove', onMove, { signal });
  target.addEventListener('pointerup', (event) => report(event, dragged, true), { signal });
  for (const end of ['pointerup', 'pointercancel']) target.addEventListener(end, () => listening.abort(), { signal });
}

function between(a: Point, b: Point): Box {
  return boxFromEdges(Math.min(a.x, b.x), Math.min(a.y, b.y), Math.max(a.x, b.x), Math.max(a.y, b.y));
}
