import type { Command } from 'commander';
import { SUITE_OPTIONS } from '../model/suite.js';
import { planGit } from '../suite/git/plan.js';
import type { Run } from './command.js';
import { addFlags, addOptions } from './flags.js';
import { runSuiteCommand } from './suite.js';

const REVISIONS = `
Revisions:
  (none)     HEAD and the working tree, with its untracked files
  A          A and the working tree
  A B, A..B  A and B
  A...B      what B changed since it left A, as in a pull request`;

export function define(command: Command, run: Run): void {
  addOptions(addFlags(command, { maxPages: SUITE_OPTIONS.maxPages }));
  command
    .usage('[options] [REV [REV]] [-- PATH...]')
    .addHelpText('after', REVISIONS)
    .allowExcessArguments()
    .action(() => {
      // The parser drops the "--", but keeps all that follows it as the last operands.
      const { rawArgs, args } = command as Command & { rawArgs: string[] };
      const paths = rawArgs.includes('--') ? rawArgs.slice(rawArgs.indexOf('--') + 1) : [];
      const revisions = args.slice(0, args.length - paths.length);
      return runSuiteCommand(command, run, (settings) => planGit({ revisions, paths, cwd: '.' }, settings));
    });
}
