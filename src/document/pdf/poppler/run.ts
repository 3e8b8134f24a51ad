import type { Readable } from 'node:stream';
import { execa } from 'execa';
import { CompareError } from '../../../model/errors.js';
import type { PdfFile } from '../../../model/input.js';
import { printable } from '../../../model/printable.js';

/** Enough to explain a failure; a damaged page can print megabytes. */
const KEPT_MESSAGES = 50;
/** Above the words of any real run of pages. */
const MOST_OUTPUT = 256 * 2 ** 20;

export type Tool = 'pdfinfo' | 'pdftoppm' | 'pdftotext' | 'pdfimages';

export interface RunOptions {
  file?: Pick<PdfFile, 'path' | 'password'>;
  /** The arguments that follow the file. */
  output?: string;
  /** A descriptor that takes the output, which is otherwise collected. */
  stdout?: number;
  env?: Record<string, string>;
  signal?: AbortSignal;
  timeoutSeconds: number;
  /** Sees every line of stderr. Returning true says that the line shows progress, which restarts the clock. */
  onMessage?: (line: string) => boolean;
}

export interface RunResult {
  outcome: 'done' | 'refused' | 'crashed' | 'timeout';
  stdout: string;
  /** The first lines of stderr. */
  messages: string[];
}

/** Runs one of Poppler's tools. It rejects only when the tool cannot be started, or on abort. */
export async function runPoppler(tool: Tool, args: (string | number)[], options: RunOptions): Promise<RunResult> {
  const { file, output, signal } = options;
  signal?.throwIfAborted();
  // Either kind of password opens a file only when it is given as that kind.
  const password = file?.password === undefined ? [] : ['-upw', file.password, '-opw', file.password];
  const operands = [file?.path, output].filter((operand) => operand !== undefined);
  const child = execa(tool, [...args.map(String), ...password, ...operands], {
    // The locale changes which fonts are substituted, and Fontconfig debugs to stdout.
    env: { LC_ALL: 'C', FC_LANG: undefined, FC_DEBUG: undefined, TZ: 'UTC', ...options.env },
    stdin: 'ignore',
    // execa takes any descriptor, though its types name only the first few.
    stdout: (options.stdout as 1 | undefined) ?? 'pipe',
    buffer: false,
    reject: false,
    cancelSignal: signal,
    killSignal: 'SIGKILL',
  });
  let timedOut = false;
  const clock = setTimeout(() => {
    timedOut = child.kill();
  }, options.timeoutSeconds * 1000);
  const messages: string[] = [];
  forEachLine(child.stderr, (line) => {
    if (options.onMessage?.(line)) clock.refresh();
    else if (messages.length < KEPT_MESSAGES) messages.push(line);
  });
  const chunks: Buffer[] = [];
  let bytes = 0;
  child.stdout?.on('data', (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes > MOST_OUTPUT) child.kill();
    else chunks.push(chunk);
  });
  const result = await child;
  clearTimeout(clock);
  signal?.throwIfAborted();
  if (child.pid === undefined) throw cannotStart(tool, result.code);
  const outcome = timedOut ? 'timeout' : outcomeOf(result.exitCode);
  return { outcome, stdout: Buffer.concat(chunks).toString(), messages };
}

/** Why a process ended without its result, and the mend. */
export function describeFailure({ outcome, messages }: RunResult, timeoutSeconds: number): string {
  if (outcome === 'timeout')
    return `Poppler took longer than ${timeoutSeconds} s; raise --timeout if the page is only slow`;
  if (outcome === 'crashed') return 'Poppler crashed or ran out of memory; try a newer Poppler or more memory';
  return `Poppler gave up (${printable(messages.at(-1) ?? 'no message')}); regenerate the file`;
}

/** node:readline is made for terminals, and slow to start. */
function forEachLine(stream: Readable, hear: (line: string) => void): void {
  let unended = '';
  stream.setEncoding('utf8').on('data', (text: string) => {
    const lines = (unended + text).split('\n');
    unended = lines.pop() ?? '';
    for (const line of lines) hear(line);
  });
  stream.on('end', () => unended && hear(unended));
}

function outcomeOf(exitCode: number | undefined): RunResult['outcome'] {
  if (exitCode === undefined) return 'crashed';
  return exitCode === 0 ? 'done' : 'refused';
}

function cannotStart(tool: Tool, code: string | undefined): CompareError {
  if (code !== 'ENOENT') {
    return new CompareError(
      'poppler-failed',
      `Poppler's ${tool} could not be started (${code}); check its permissions and this machine's limits.`,
    );
  }
  const mend = 'install it, for example with "apt-get install poppler-utils poppler-data"';
  return new CompareError('poppler-missing', `Poppler's ${tool} was not found on PATH; ${mend}.`);
}
