import type { CommandEntry } from './command.js';

/** The commands besides the comparison itself. Each is loaded only when it is run. */
export const COMMANDS: CommandEntry[] = [
  {
    name: 'snapshot',
    operands: 'FILE',
    summary: 'print the structure snapshot of a PDF',
    load: () => import('./snapshot.js'),
  },
  {
    name: 'doctor',
    operands: '',
    summary: 'check Poppler, its fonts and its encoding data',
    load: () => import('./doctor.js'),
  },
];
