import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { CompareError, systemCode } from '../../../model/errors.js';
import type { Workspace } from '../../../runtime/workspace.js';
import { writeProfile } from './profile.js';

/** The last is where the installer for macOS puts it, which is not on PATH. */
const PROGRAMS = ['soffice', 'libreoffice', '/Applications/LibreOffice.app/Contents/MacOS/soffice'];

export interface OfficeRun {
  outcome: 'done' | 'crashed' | 'timeout';
  /** Of stdout and stderr. */
  lines: string[];
}

/** Runs LibreOffice with a profile of its own. Each line that it prints, which is one for a file, restarts the clock. */
export async function runOffice(args: string[], timeoutSeconds: number, workspace: Workspace): Promise<OfficeRun> {
  const { signal } = workspace;
  signal.throwIfAborted();
  const folder = workspace.tempPath('office');
  mkdirSync(folder);
  writeProfile(folder);
  const profile = `-env:UserInstallation=${pathToFileURL(folder)}`;
  const child = await start([profile, '--headless', '--norestore', ...args], folder);
  const kill = (): void => killGroup(child.pid as number);
  if (signal.aborted) kill();
  signal.addEventListener('abort', kill);
  let timedOut = false;
  const clock = setTimeout(() => {
    timedOut = true;
    kill();
  }, timeoutSeconds * 1000);

  const lines: string[] = [];
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on('line', (line) => {
      // A process that is stuck may go on complaining.
      if (!/^(convert |Error: |LibreOffice)/.test(line)) return;
      lines.push(line);
      clock.refresh();
    });
  }
  // What outlives the launcher would hold the pipes open.
  child.once('exit', kill);
  await once(child, 'close');
  clearTimeout(clock);
  signal.removeEventListener('abort', kill);
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  signal.throwIfAborted();
  if (timedOut) return { outcome: 'timeout', lines };
  return { outcome: child.exitCode === 0 ? 'done' : 'crashed', lines };
}

async function start(args: string[], folder: string): Promise<ChildProcessWithoutNullStreams> {
  // The locale and the time zone change how numbers and dates are drawn.
  const env = { ...process.env, LC_ALL: 'C.UTF-8', LANGUAGE: undefined, FC_LANG: undefined, TZ: 'UTC', TMPDIR: folder };
  for (const program of PROGRAMS) {
    try {
      // It is a launcher for other processes, so it gets a group that can be killed whole.
      const child = spawn(program, args, { env, detached: true });
      await once(child, 'spawn');
      child.stdin.end();
      return child;
    } catch (error) {
      const code = systemCode(error);
      if (code === 'ENOENT') continue;
      const mend = "check its permissions and this machine's limits";
      throw new CompareError(
        'libreoffice-missing',
        `LibreOffice's ${program} could not be started (${code}); ${mend}.`,
      );
    }
  }
  const cause = 'The pages of a Word file need LibreOffice, and its soffice was not found on PATH';
  const mend = 'install it, for example with "apt-get install libreoffice-writer" or "brew install --cask libreoffice"';
  throw new CompareError('libreoffice-missing', `${cause}; ${mend}.`);
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, 'SIGKILL');
  } catch {
    // Nothing of it is left.
  }
}
