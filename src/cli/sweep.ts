import type { Command } from 'commander';
import { SUITE_OPTIONS } from '../model/suite.js';
import { REPORTS } from '../report/formats.js';
import { planSweep } from '../suite/sweep.js';
import type { Run } from './command.js';
import { addFlags, addOptions } from './flags.js';
import { runSuiteCommand } from './suite.js';

export function define(command: Command, run: Run): void {
  addFlags(command, SUITE_OPTIONS);
  addOptions(command, ['include', 'exclude', 'failFast', 'allowDamaged', ...REPORTS, 'quiet']);
  addOptions(command, ['config', 'password', 'dpi', 'jobs', 'frames', 'timeout', 'shard']);
  command
    .argument('<CORPUS>', 'a folder of PDFs')
    .addHelpText('after', '\nExit status: 1 if Poppler crashed or hung. Encrypted and malformed files are only listed.')
    .action((corpus: string) => runSuiteCommand(command, run, (settings) => planSweep(corpus, settings)));
}
