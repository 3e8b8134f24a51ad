import { button, element, signButton } from './dom.js';
import { MODES, type Mode } from './layers.js';
import { type Viewport, ZOOM_STEP } from './viewport.js';

/** The controls above the stage. */
export class Toolbar {
  readonly root: HTMLElement;
  private readonly tabs: Map<Mode, HTMLButtonElement>;
  private readonly zoom: HTMLButtonElement;
  readonly marks: HTMLButtonElement;
  readonly boxTool: HTMLButtonElement;

  constructor(stage: HTMLElement, viewport: Viewport, setMode: (mode: Mode) => void) {
    const tab = (mode: Mode, index: number): HTMLButtonElement =>
      button(() => setMode(mode), { role: 'tab', 'aria-controls': 'stage', title: `${mode} (${index + 1})` }, mode);
    this.tabs = new Map(MODES.map((mode, index) => [mode, tab(mode, index)]));
    this.zoom = button(() => viewport.fit(), { class: 'zoom', title: 'Fit the page (0)' });
    this.marks = classSwitch(stage, 'marked', 'Marks', 'Show or hide the marks (M)');
    this.boxTool = classSwitch(stage, 'drawing', 'Ignore a box', 'Drag a box to get its --ignore flag (I)');
    const tablist = element('div', { class: 'group', role: 'tablist', 'aria-label': 'View' }, ...this.tabs.values());
    tablist.addEventListener('keydown', (event) => this.moveBetweenTabs(event));
    const zoomOut = signButton(() => viewport.zoomBy(1 / ZOOM_STEP), '−', 'Zoom out', '-');
    const zoomIn = signButton(() => viewport.zoomBy(ZOOM_STEP), '+', 'Zoom in', '+');
    this.root = element(
      'div',
      { class: 'toolbar' },
      tablist,
      element('div', { class: 'group' }, zoomOut, this.zoom, zoomIn),
      element('div', { class: 'group' }, this.marks, this.boxTool),
    );
  }

  showMode(current: Mode, isAvailable: (mode: Mode) => boolean): void {
    for (const [mode, tab] of this.tabs) {
      tab.setAttribute('aria-selected', String(mode === current));
      tab.tabIndex = mode === current ? 0 : -1;
      tab.disabled = !isAvailable(mode);
    }
  }

  showZoom(percent: number): void {
    this.zoom.textContent = `${percent}%`;
    this.zoom.setAttribute('aria-label', `Zoom ${percent}%: fit the page`);
  }

  private moveBetweenTabs(event: KeyboardEvent): void {
    const step = Number(event.key === 'ArrowRight') - Number(event.key === 'ArrowLeft');
    if (step === 0) return;
    event.preventDefault();
    const tabs = [...this.tabs.values()].filter(({ disabled }) => !disabled);
    const next = tabs.at((tabs.findIndex(({ tabIndex }) => tabIndex === 0) + step) % tabs.length);
    next?.click();
    next?.focus();
  }
}

/** A button that is pressed while the stage has a class. */
function classSwitch(stage: HTMLElement, name: string, label: string, title: string): HTMLButtonElement {
  const toggle = (): void => made.setAttribute('aria-pressed', String(stage.classList.toggle(name)));
  const made = button(toggle, { title, 'aria-pressed': String(stage.classList.contains(name)) }, label);
  return made;
}
