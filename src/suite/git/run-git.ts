import { type ExecFileException, execFile } from 'node:child_process';
import { CompareError } from '../../model/errors.js';
import { printable } from '../../model/printable.js';

export interface GitOptions {
  cwd: string;
  input?: string | Buffer;
  signal?: AbortSignal;
  /** The error for a refusal, given what git said. */
  refusal?: (said: string) => CompareError;
}

/** Git's output. Only commands that write neither the index nor the working tree belong here. */
export function runGit(args: string[], { cwd, input, signal, refusal = gitFailed }: GitOptions): Promise<Buffer> {
  // Skipping the download is a setting for checkouts; here it would leave nothing to compare.
  const env = { ...process.env, GIT_LFS_SKIP_SMUDGE: '0' };
  return new Promise((resolve, reject) => {
    const child = execFile(
      'git',
      args,
      { cwd, env, signal, encoding: 'buffer', maxBuffer: Infinity },
      (error, out, err) => (error ? reject(cannotStart(error) ?? refusal(gist(err.toString()))) : resolve(out)),
    );
    // A git that ends before it has read its input says why by itself.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

export async function askGit(args: string[], options: GitOptions): Promise<string> {
  return (await runGit(args, options)).toString().replace(/\n$/, '');
}

function gitFailed(said: string): CompareError {
  return new CompareError('unreadable-file', `Git cannot read the repository: ${said}.`);
}

function cannotStart({ code }: ExecFileException): CompareError | undefined {
  if (typeof code !== 'string') return undefined;
  return new CompareError('unreadable-file', `Git could not be started (${code}); install it, and put it on PATH.`);
}

function gist(stderr: string): string {
  const lines = stderr.trim().split('\n');
  const line = lines.find((each) => /^(fatal|error)\b/i.test(each)) ?? lines[0] ?? '';
  return printable(line.replace(/^(fatal|error): |\.$/g, ''));
}
