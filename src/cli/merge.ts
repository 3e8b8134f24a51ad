import type { Command } from 'commander';
import { mergeFiles } from '../api/merge-files.js';
import { exitStatus } from '../model/report.js';
import { REPORTS } from '../report/formats.js';
import { reportLines } from '../report/terminal.js';
import type { Run } from './command.js';
import { addOptions, readOptions } from './flags.js';
import { print, terminalStyle } from './output.js';

export function define(command: Command, run: Run): void {
  addOptions(command, [...REPORTS, 'quiet', 'config']);
  command.argument('<REPORT.json...>', 'the JSON report of every shard').action(async (paths: string[]) => {
    const { settings } = await readOptions(command);
    const report = await mergeFiles(paths, settings, {
      onReport: (merged) => print(reportLines(merged, terminalStyle(settings))),
    });
    run.finish(exitStatus(report));
  });
}
