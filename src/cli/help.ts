import type { Command } from 'commander';
import { toolVersion } from '../runtime/package.js';
import { PROGRAM } from './command.js';
import { COMMANDS } from './commands.js';

const DESCRIPTION = `Did this PDF change? Prints a line for each page, and says what changed and where. A page fails if a \
reader could find a change, however small, and passes if it differs only by rendering noise.

ORIGINAL and CANDIDATE are two PDF or Word files, or two folders; one file may be - for stdin. Put -- before names that start with a dash.`;

const EXAMPLES = [
  ['old.pdf new.pdf', 'compare two files'],
  ['old.pdf new.pdf --html review.html', 'look at the changes in a browser'],
  ["old.pdf new.pdf --ignore-text 'Date: .*'", 'skip text that is meant to change'],
  ['old.pdf new.pdf --match-pages', 'allow for inserted and removed pages'],
  ['old.docx new.docx', 'compare two Word files, by their text and formatting'],
  ['old/ new/', 'compare the PDFs of two folders'],
  ['old.pdf new.pdf --quiet --json report.json', 'for scripts and CI'],
] as const;

const STATUSES = `Exit status:
  0  alike
  1  different
  2  could not tell: a usage error, unreadable input, or a page that could not be drawn`;

/** Completes the main command's help with what a newcomer needs besides the flags. */
export function describeProgram(command: Command): void {
  command
    .usage('ORIGINAL CANDIDATE [options]')
    .description(DESCRIPTION)
    .optionsGroup('This program:')
    .version(toolVersion(), '-V, --version', 'show the version')
    .helpOption('-h, --help', 'show this help')
    .addHelpText('after', () => {
      const commands = COMMANDS.map(({ name, operands, summary }) => [`${name} ${operands}`, summary] as const);
      const examples = EXAMPLES.map(([words, purpose]) => [`${PROGRAM} ${words}`, `# ${purpose}`] as const);
      return ['', list('Commands (each has its own --help)', commands), list('Examples', examples), STATUSES].join(
        '\n',
      );
    });
}

function list(heading: string, rows: (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([words]) => words.length));
  return `${heading}:\n${rows.map(([words, purpose]) => `  ${words.padEnd(width)}  ${purpose}\n`).join('')}`;
}
