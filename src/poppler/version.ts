import { CompareError } from '../model/errors.js';
import { runPoppler } from './run.js';

/** The first release whose pdftoppm has -progress and whose pdftotext has -cropbox. */
const OLDEST = 2103;

const versions = new Map<string | undefined, string>();

/** Such as `22.12.0`. Asked once for each PATH. */
export async function popplerVersion(signal?: AbortSignal): Promise<string> {
  const known = versions.get(process.env.PATH);
  if (known) return known;
  const { messages } = await runPoppler('pdftoppm', ['-v'], { signal, timeoutSeconds: 60 });
  const version = /version (\d+\.\d+\S*)/.exec(messages.join('\n'))?.[1];
  if (!version || releaseOf(version) < OLDEST) {
    throw new CompareError(
      'poppler-missing',
      `The pdftoppm on PATH is ${version ?? 'of no known version'}; install Poppler 21.03 or later.`,
    );
  }
  versions.set(process.env.PATH, version);
  return version;
}

/** `22.12.0` is 2212. */
export function releaseOf(version: string): number {
  const [year = 0, month = 0] = version.split('.').map(Number);
  return year * 100 + month;
}
