import { Command, CommanderError } from 'commander';
import { CompareError } from '../model/errors.js';
import { printable } from '../model/printable.js';
import type { ExitStatus } from './exit.js';
import { discardOlderReports } from './older-reports.js';

export const PROGRAM = 'pdf-perceptual-compare';

/** What a command's action is given. */
export interface Run {
  /** Aborted by Ctrl-C, SIGTERM and SIGHUP. Hand it to `withWorkspace`. */
  signal: AbortSignal;
  /** Sets the exit status. An action that neither throws nor calls this ends with 2. */
  finish(status: ExitStatus): void;
}

/** A command's file. `define` declares its arguments, flags (see flags.ts), subcommands and action. */
export interface CommandModule {
  define(command: Command, run: Run): void;
}

export interface CommandEntry {
  name: string;
  /** What follows the name, for the list of commands in the help. */
  operands: string;
  summary: string;
  load(): Promise<CommandModule>;
}

/** Parses the arguments and runs the command's action. A usage error is thrown as a CompareError. */
export async function runCommand(
  module: CommandModule,
  args: string[],
  signal: AbortSignal,
  entry?: CommandEntry,
): Promise<ExitStatus> {
  let status: ExitStatus = 2;
  const command = new Command(entry ? `${PROGRAM} ${entry.name}` : PROGRAM)
    .description(entry?.summary ?? '')
    .helpOption('-h, --help', 'show this help')
    .configureHelp({ minWidthToWrap: 30 })
    .configureOutput({ writeErr: () => undefined, getOutHelpWidth: () => process.stdout.columns || 120 })
    .exitOverride();
  module.define(command, {
    signal,
    finish: (result) => {
      status = result;
    },
  });
  try {
    await command.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const failure = error instanceof CommanderError ? usageError(describe(error, command), command) : error;
    if (failure instanceof CompareError) await discardOlderReports(command);
    throw failure;
  }
}

/** `problem` is the first half of a sentence. */
export function usageError(problem: string, command: Command): CompareError {
  const name = command.parent ? `${command.parent.name()} ${command.name()}` : command.name();
  return new CompareError('bad-option', `${problem}; see "${name} --help".`);
}

function describe(error: CommanderError, command: Command): string {
  if (error.code === 'commander.help') return `Name one of: ${command.commands.map((sub) => sub.name()).join(', ')}`;
  const guess = /\n\(Did you mean (.*)\?\)$/.exec(error.message);
  const hint = guess ? ` (did you mean ${guess[1]}?)` : '';
  if (error.code === 'commander.unknownOption') {
    // Only the flag's name is shown: what is attached to it may be a password.
    const flag = printable(/'(--[\w-]*|-.)/su.exec(error.message)?.[1] ?? '');
    if (guess?.[1] === flag) return `${flag} takes no value`;
    const dashed = flag.startsWith('--') ? '' : ' (put -- before a file name that starts with a dash)';
    return `There is no option ${flag}${hint || dashed}`;
  }
  const problem = error.message.slice('error: '.length, guess?.index).replace(/\. .*|\.$/, '');
  return `${problem.charAt(0).toUpperCase()}${printable(problem.slice(1))}${hint}`;
}
