import type { Command } from 'commander';
import { comparePair } from '../api/compare-pair.js';
import type { Configuration } from '../config/configure.js';
import { flagOf, OPTIONS, STDOUT } from '../model/options.js';
import { plural } from '../model/printable.js';
import { exitStatus, type PageResult, type Report } from '../model/report.js';
import { choosesPages, type Settings } from '../model/settings.js';
import { mapSides, type Pair } from '../model/sides.js';
import { SUITE_OPTIONS } from '../model/suite.js';
import { awaitsDocument, closingLines, pageLines } from '../report/terminal.js';
import { OUTPUTS } from '../report/write.js';
import { type Run, usageError } from './command.js';
import { COMMANDS } from './commands.js';
import type { ExitStatus } from './exit.js';
import { addFlags, addOptions, readFlags, readOptions } from './flags.js';
import { describeProgram } from './help.js';
import { inputOf, isFolder } from './input.js';
import { clearProgress, isReaderGone, print, showProgress, terminalStyle } from './output.js';

/** The command without a name: ORIGINAL CANDIDATE. */
export function define(command: Command, run: Run): void {
  describeProgram(addFlags(addOptions(command), SUITE_OPTIONS));
  command.allowExcessArguments().action(async () => {
    const operands = readOperands(command);
    if (Object.values(operands).every(isFolder)) {
      const { runSuiteCommand } = await import('./suite.js');
      const { planFolders } = await import('../suite/folders.js');
      return runSuiteCommand(command, run, (settings) => planFolders(operands, settings));
    }
    const [stray] = Object.keys(
      readFlags(command, { ...SUITE_OPTIONS, include: OPTIONS.include, exclude: OPTIONS.exclude }),
    );
    if (stray) throw usageError(`${flagOf(stray)} needs two folders that exist`, command);
    run.finish(await compareFiles(operands, await readOptions(command), run.signal));
  });
}

function readOperands(command: Command): Pair<string> {
  const [original, candidate, ...others] = command.args;
  if (original === undefined || candidate === undefined || others.length > 0) {
    const problem = COMMANDS.some(({ name }) => name === original)
      ? `Put the command "${original}" before the options`
      : `Name two PDFs, the original and the candidate, not ${plural(command.args.length, 'file')}`;
    throw usageError(problem, command);
  }
  if (original === '-' && candidate === '-') throw usageError('Only one of the PDFs can come from stdin', command);
  return { original, candidate };
}

async function compareFiles(
  names: Pair<string>,
  configuration: Configuration,
  signal: AbortSignal,
): Promise<ExitStatus> {
  const style = terminalStyle(configuration.settings);
  const printedOnly = OUTPUTS.every((name) => configuration.settings[name] === undefined);
  const unheard = new AbortController();
  const held: PageResult[] = [];
  let done = 0;
  let different = false;
  try {
    const report = await comparePair(
      mapSides((side) => inputOf(names[side])),
      configuration,
      {
        signal: AbortSignal.any([signal, unheard.signal]),
        onPage: (result, total) => {
          if (signal.aborted) return;
          showProgress(++done, total, 'pages');
          if (held.length > 0 || awaitsDocument(result)) held.push(result);
          else print(pageLines(result, style));
          // With nobody reading, the work goes on only as long as the exit status or a report depends on it.
          different ||= result.level !== null;
          if (different && isReaderGone() && printedOnly) unheard.abort();
        },
        onReport: (report, settings) => {
          clearProgress();
          print(closingLines(report, style, held));
          return stoppedAtPageCounts(report, settings) ? { ...settings, json: undefined } : settings;
        },
      },
    );
    return exitStatus(report);
  } catch (error) {
    if (unheard.signal.aborted) return 1;
    throw error;
  }
}

/** Scripts rely on a plain run writing no JSON then. */
function stoppedAtPageCounts({ results, page_counts: counts }: Report, settings: Settings): boolean {
  const plain = !settings.part && !settings.matchPages && !choosesPages(settings) && settings.json !== STDOUT;
  return plain && results.length === 0 && counts.original !== counts.candidate;
}
