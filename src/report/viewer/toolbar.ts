import { button, element, signButton } from './dom.js';
import { MODES, type Mode } from './layers.js';

export interface ToolbarActions {
  setMode(mode: Mode): void;
  zoomIn(): void;
  zoomOut(): void;
  fit(): void;
  toggleMarks(): void;
  toggleBoxTool(): void;
}

/** The controls above the stage. */
export class Toolbar {
  readonly root: HTMLElement;
  private readonly tabs: Map<Mode, HTMLButtonElement>;
  private readonly zoom: HTMLButtonElement;
  private readonly marks: HTMLButtonElement;
  private readonly boxTool: HTMLButtonElement;

  constructor(actions: ToolbarActions) {
    const tab = (mode: Mode, index: number): HTMLButtonElement =>
      button(
        () => actions.setMode(mode),
        { role: 'tab', 'aria-controls': 'stage', title: `${mode} (${index + 1})` },
        mode,
      );
    this.tabs = new Map(MODES.map((mode, index) => [mode, tab(mode, index)]));
    this.zoom = button(() => actions.fit(), { class: 'zoom', title: 'Fit the page (0)' });
    this.marks = button(() => actions.toggleMarks(), { title: 'Show or hide the marks (M)' }, 'Marks');
    this.boxTool = button(
      () => actions.toggleBoxTool(),
      { title: 'Drag a box to get its --ignore flag (I)' },
      'Ignore a box',
    );
    const tablist = element('div', { class: 'group', role: 'tablist', 'aria-label': 'View' }, ...this.tabs.values());
    tablist.addEventListener('keydown', (event) => this.moveBetweenTabs(event));
    const zoomOut = signButton(() => actions.zoomOut(), '−', 'Zoom out', '-');
    const zoomIn = signButton(() => actions.zoomIn(), '+', 'Zoom in', '+');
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

  showSwitches({ marks, boxTool }: { marks: boolean; boxTool: boolean }): void {
    this.marks.setAttribute('aria-pressed', String(marks));
    this.boxTool.setAttribute('aria-pressed', String(boxTool));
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
