import { constants } from 'node:os';
import { onExit } from 'signal-exit';
import { CompareError, systemCode } from '../model/errors.js';
import { printable } from '../model/printable.js';
import { clearProgress } from './output.js';

/** 0 alike, 1 different, 2 could not tell. */
export type ExitStatus = 0 | 1 | 2;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** How long an interrupted run may take to stop its children before the exit handlers clean up by force. */
const GRACE_MS = 1000;

/** Runs the program, and turns every way in which it can end into an exit status and at most one sentence. */
export async function runToExit(program: (signal: AbortSignal) => Promise<ExitStatus>): Promise<void> {
  // Should the program never settle, that must not look like a pass.
  process.exitCode = 2;
  const stop = new AbortController();
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      stop.abort(signal);
      setTimeout(die, GRACE_MS, signal);
    });
  }
  process.on('uncaughtException', crash);
  process.stderr.on('error', () => undefined);
  process.stdout.on('error', (error) => {
    const code = systemCode(error);
    if (code === 'EPIPE' || stop.signal.aborted) return;
    crash(new CompareError('unwritable-output', `Cannot write to stdout (${code}); send it somewhere else.`));
  });

  try {
    process.exitCode = await program(stop.signal);
  } catch (error) {
    if (!stop.signal.aborted) complain(error);
  }
  if (stop.signal.aborted) die(stop.signal.reason);
  // Once all is written, there is no use in Node freeing its heap piece by piece.
  process.once('beforeExit', () => process.exit());
}

/** Ending by the signal itself tells a calling shell to stop too. A container's first process can only exit. */
function die(signal: NodeJS.Signals): never {
  clearProgress();
  onExit(() => void process.removeAllListeners(signal).kill(process.pid, signal), { alwaysLast: true });
  process.exit(128 + constants.signals[signal]);
}

function crash(error: unknown): never {
  complain(error);
  process.exit(2);
}

function complain(error: unknown): void {
  clearProgress();
  process.stderr.write(`error: ${printable(describe(error))}\n`);
}

function describe(error: unknown): string {
  if (error instanceof CompareError) return error.message;
  const [cause] = (error instanceof Error ? error.message : String(error)).split('\n');
  return `The run failed unexpectedly (${cause}); please report this as a bug.`;
}
