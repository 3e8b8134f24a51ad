import type { Command } from 'commander';
import { type Plan, runWithReports } from '../api/run-suite.js';
import { exitStatus } from '../model/report.js';
import { SUITE_OPTIONS } from '../model/suite.js';
import { closingLines, filePrinter } from '../report/terminal.js';
import type { Run } from './command.js';
import { readFlags, readOptions } from './flags.js';
import { clearProgress, print, showProgress, terminalStyle } from './output.js';

/** The action of every command over many files: a line for each file as it is judged, then the summary. */
export async function runSuiteCommand(command: Command, { signal, finish }: Run, plan: Plan): Promise<void> {
  const values = readFlags(command, SUITE_OPTIONS);
  const configuration = await readOptions(command);
  const style = terminalStyle(configuration.settings);
  const linesOf = filePrinter(style);
  let done = 0;
  const report = await runWithReports(plan, configuration, values, {
    signal,
    onFile: (file, total) => {
      showProgress(++done, total, 'files');
      print(linesOf(file));
    },
    onReport: (result) => {
      clearProgress();
      print(closingLines(result, style));
    },
  });
  finish(exitStatus(report));
}
