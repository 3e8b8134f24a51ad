import type { Command } from 'commander';
import { BASELINE_OPTIONS, type BaselineValues, SUITE_OPTIONS, UPDATE_OPTIONS } from '../model/suite.js';
import { planCheck } from '../suite/baseline/check.js';
import { planUpdate } from '../suite/baseline/update.js';
import { type Run, usageError } from './command.js';
import { addFlags, addOptions, readFlags } from './flags.js';
import { runSuiteCommand } from './suite.js';

export function define(command: Command, run: Run): void {
  const update = subcommand(command, 'update', 'approve the present state of the corpus');
  addFlags(update, UPDATE_OPTIONS)
    .argument('[FILE...]', 'only these files or folders of the corpus')
    .action((corpus: string, chosen: string[]) =>
      runSuiteCommand(update, run, (settings) =>
        planUpdate({ ...readBaseline(update), ...readFlags(update, UPDATE_OPTIONS), corpus, settings }, chosen),
      ),
    );
  const check = subcommand(command, 'check', 'compare the corpus with what was approved');
  check.action((corpus: string) =>
    runSuiteCommand(check, run, (settings) => planCheck({ ...readBaseline(check), corpus, settings })),
  );
}

function subcommand(parent: Command, name: string, summary: string): Command {
  const command = parent.command(name).description(summary).argument('<CORPUS>', 'a folder of PDFs');
  return addOptions(addFlags(command, { ...BASELINE_OPTIONS, ...SUITE_OPTIONS }));
}

function readBaseline(command: Command): BaselineValues {
  const { baseline, ...others } = readFlags(command, BASELINE_OPTIONS);
  if (baseline === undefined) throw usageError("Name the baseline's folder with --baseline DIR", command);
  return { baseline, ...others };
}
