import { CompareError } from '../../../model/errors.js';
import { runPoppler } from './run.js';
import { tunedEnvironment } from './tuning.js';

/** The first release whose pdftoppm has -progress and whose pdftotext has -cropbox. */
const OLDEST = 2103;

export interface Pdftoppm {
  /** Such as `22.12.0`. */
  version: string;
  /** What to add to its environment. */
  env: Record<string, string>;
}

const known = new Map<string | undefined, Promise<Pdftoppm>>();

/** Asked once for each PATH. It rejects for a Poppler that is missing or too old. */
export function findPdftoppm(): Promise<Pdftoppm> {
  const { PATH } = process.env;
  const found = known.get(PATH) ?? probe();
  known.set(PATH, found);
  found.catch(() => known.delete(PATH));
  return found;
}

export async function popplerVersion(): Promise<string> {
  return (await findPdftoppm()).version;
}

/** `22.12.0` is 2212. */
export function releaseOf(version: string): number {
  const [year = 0, month = 0] = version.split('.').map(Number);
  return year * 100 + month;
}

async function probe(env = tunedEnvironment()): Promise<Pdftoppm> {
  const { messages } = await runPoppler('pdftoppm', ['-v'], { env, timeoutSeconds: 60 });
  // A Poppler that is confined, or built against another C library, first complains of what is preloaded.
  if (env.LD_PRELOAD && !messages[0]?.startsWith('pdftoppm version')) return probe({});
  const version = /version (\d+\.\d+\S*)/.exec(messages.join('\n'))?.[1];
  if (version && releaseOf(version) >= OLDEST) return { version, env };
  throw new CompareError(
    'poppler-missing',
    `The pdftoppm on PATH is ${version ?? 'of no known version'}; install Poppler 21.03 or later.`,
  );
}
