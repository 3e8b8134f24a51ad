import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { CompareError, systemCode } from '../../../model/errors.js';
import { printable } from '../../../model/printable.js';

/** Enough to explain a failure; a damaged page can print megabytes. */
const KEPT_MESSAGES = 50;
/** Above the words of any real run of pages. */
const MOST_OUTPUT = 256 * 2 ** 20;

export type Tool = 'pdfinfo' | 'pdftoppm' | 'pdftotext' | 'pdfimages';

export interface RunOptions {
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
  const { signal } = options;
  signal?.throwIfAborted();
  // The locale changes which fonts are substituted, and Fontconfig debugs to stdout.
  const env = { ...process.env, LC_ALL: 'C', FC_LANG: undefined, FC_DEBUG: undefined, TZ: 'UTC', ...options.env };
  let child: ChildProcess;
  try {
    child = spawn(tool, args.map(String), { env, stdio: ['ignore', options.stdout ?? 'pipe', 'pipe'] });
    await once(child, 'spawn');
  } catch (error) {
    throw cannotStart(tool, systemCode(error));
  }
  const kill = (): boolean => child.kill('SIGKILL');
  if (signal?.aborted) kill();
  signal?.addEventListener('abort', kill);
  let timedOut = false;
  const clock = setTimeout(() => {
    timedOut = kill();
  }, options.timeoutSeconds * 1000);

  const messages: string[] = [];
  createInterface({ input: child.stderr as Readable, crlfDelay: Infinity }).on('line', (line) => {
    if (options.onMessage?.(line)) clock.refresh();
    else if (messages.length < KEPT_MESSAGES) messages.push(line);
  });
  const chunks: Buffer[] = [];
  let bytes = 0;
  child.stdout?.on('data', (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes > MOST_OUTPUT) kill();
    else chunks.push(chunk);
  });

  await once(child, 'close');
  clearTimeout(clock);
  signal?.removeEventListener('abort', kill);
  signal?.throwIfAborted();
  const ending = child.exitCode === null ? 'crashed' : child.exitCode === 0 ? 'done' : 'refused';
  return { outcome: timedOut ? 'timeout' : ending, stdout: Buffer.concat(chunks).toString(), messages };
}

/** Why a process ended without its result, and the mend. */
export function describeFailure({ outcome, messages }: RunResult, timeoutSeconds: number): string {
  if (outcome === 'timeout')
    return `Poppler took longer than ${timeoutSeconds} s; raise --timeout if the page is only slow`;
  if (outcome === 'crashed') return 'Poppler crashed or ran out of memory; try a newer Poppler or more memory';
  return `Poppler gave up (${printable(messages.at(-1) ?? 'no message')}); regenerate the file`;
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
