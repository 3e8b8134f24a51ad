import type { CommandEntry } from './command.js';

/** The commands besides the comparison itself. Each is loaded only when it is run. */
export const COMMANDS: CommandEntry[] = [
  {
    name: 'baseline',
    operands: 'update|check CORPUS',
    summary: 'approve a folder of PDFs, or compare it with what was approved',
    load: () => import('./baseline.js'),
  },
  {
    name: 'git',
    operands: '[REV [REV]] [-- PATH...]',
    summary: 'compare the PDFs that differ between revisions, or from the working tree',
    load: () => import('./git.js'),
  },
  {
    name: 'sweep',
    operands: 'CORPUS',
    summary: 'see that every PDF is drawn without a crash or a hang',
    load: () => import('./sweep.js'),
  },
  {
    name: 'manifest',
    operands: 'create|verify|fetch CORPUS',
    summary: 'pin a folder of PDFs by name and SHA-256',
    load: () => import('./manifest.js'),
  },
  {
    name: 'merge',
    operands: 'REPORT.json...',
    summary: 'join the reports of --shard runs',
    load: () => import('./merge.js'),
  },
  {
    name: 'snapshot',
    operands: 'FILE',
    summary: 'print the structure snapshot of a PDF or a Word file',
    load: () => import('./snapshot.js'),
  },
  {
    name: 'prune',
    operands: '[FOLDER]',
    summary: 'remove the test snapshots that no test uses',
    load: () => import('./prune.js'),
  },
  {
    name: 'doctor',
    operands: '',
    summary: 'check Poppler, its fonts and its encoding data',
    load: () => import('./doctor.js'),
  },
];
