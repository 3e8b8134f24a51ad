import type { TerminalStyle } from '../report/terminal.js';

const CLEAR_LINE = '\r\x1b[K';

let progress = '';
let readerGone = false;
let stream: 'stdout' | 'stderr' = 'stdout';

/** Leaves stdout to a report. */
export function printToStderr(): void {
  stream = 'stderr';
}

export function terminalStyle({ quiet, verbose }: { quiet: boolean; verbose?: boolean }): TerminalStyle {
  return { quiet, verbose, colour: isTerminal(process[stream]) && !process.env.NO_COLOR };
}

/** Prints above the progress line. Once the reader has closed its pipe, nothing is printed. */
export function print(lines: readonly string[]): void {
  if (lines.length === 0 || readerGone) return;
  if (progress) process.stderr.write(CLEAR_LINE);
  process[stream].write(`${lines.join('\n')}\n`, (error) => {
    if (error) readerGone = true;
  });
  if (progress) process.stderr.write(progress);
}

export function isReaderGone(): boolean {
  return readerGone;
}

/** Shows "Compared 3 of 10 pages" on stderr, if that is a terminal, until all are done. */
export function showProgress(done: number, total: number, things: 'pages' | 'files'): void {
  if (done >= total) clearProgress();
  else if (isTerminal(process.stderr)) {
    progress = `Compared ${done} of ${total} ${things}`;
    process.stderr.write(CLEAR_LINE + progress);
  }
}

export function clearProgress(): void {
  if (progress) process.stderr.write(CLEAR_LINE);
  progress = '';
}

function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== 'dumb';
}
