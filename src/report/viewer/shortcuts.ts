import { toggleTheme } from './header.js';
import type { Shortcut } from './keys.js';
import { MODES } from './layers.js';
import type { Stage } from './stage.js';
import { OVERVIEW, type Position, TEXT } from './stops.js';
import { ZOOM_STEP } from './viewport.js';

export interface AppActions {
  step(direction: 1 | -1, unit: keyof Position): void;
  open(page: number): void;
  focusFilter(): void;
  showChanges(): void;
  showHelp(): void;
}

export function shortcutsOf(suite: boolean, stage: Stage, app: AppActions): Shortcut[] {
  const direction = (key: number): 1 | -1 => (key === 0 ? -1 : 1);
  const zoomBy = (factor: number): void => {
    stage.viewport.zoomBy(factor);
    stage.focus();
  };
  const inSuites: Shortcut[] = [
    { keys: [',', '.'], does: 'Previous or next changed file', run: (key) => app.step(direction(key), 'file') },
    { keys: ['/'], does: 'Filter the files', run: () => app.focusFilter() },
  ];
  return [
    { keys: ['n', 'j'], does: 'Next change', run: () => app.step(1, 'finding') },
    { keys: ['p', 'k'], does: 'Previous change', run: () => app.step(-1, 'finding') },
    { keys: ['[', ']'], does: 'Previous or next changed page', run: (key) => app.step(direction(key), 'page') },
    ...(suite ? inSuites : []),
    { keys: ['c'], does: 'All changes, if more than one page has any', run: () => app.showChanges() },
    { keys: ['o'], does: 'Overview of the file', run: () => app.open(OVERVIEW) },
    { keys: ['r'], does: 'Read the text as a redline, and back', run: () => app.open(TEXT) },
    {
      keys: MODES.map((_, index) => `${index + 1}`),
      does: MODES.join(', '),
      run: (key) => stage.setMode(MODES[key] ?? MODES[0]),
    },
    { keys: ['b'], does: 'Flip between the two sides', run: () => stage.flip() },
    { keys: ['z'], does: 'Zoom to the change, and back', run: () => stage.toggleZoom() },
    { keys: ['+', '='], does: 'Zoom in', run: () => zoomBy(ZOOM_STEP) },
    { keys: ['-'], does: 'Zoom out', run: () => zoomBy(1 / ZOOM_STEP) },
    { keys: ['0'], does: 'Fit the page', run: () => stage.viewport.fit() },
    { keys: ['m'], does: 'Show or hide the marks', run: () => stage.toolbar.marks.click() },
    { keys: ['i'], does: 'Make every drag draw a box to ignore', run: () => stage.toolbar.boxTool.click() },
    { keys: ['Escape'], does: 'Drop the box', run: () => stage.dismissBox() },
    { keys: ['t'], does: 'Light or dark', run: toggleTheme },
    { keys: ['?'], does: 'This list', run: () => app.showHelp() },
  ];
}
