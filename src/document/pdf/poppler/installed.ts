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

const known = new Map<string | undefined, Pdftoppm>();

/** Asked once for each PATH. It throws for a Poppler that is missing or too old. */
export async function popplerVersion(signal?: AbortSignal): Promise<string> {
  const found = knownPdftoppm() ?? (await probe(signal));
  known.set(process.env.PATH, found);
  return found.version;
}

/** Undefined until its version has been asked. */
export function knownPdftoppm(): Pdftoppm | undefined {
  return known.get(process.env.PATH);
}

/** `22.12.0` is 2212. */
export function releaseOf(version: string): number {
  const [year = 0, month = 0] = version.split('.').map(Number);
  return year * 100 + month;
}

async function probe(signal: AbortSignal | undefined, env = tunedEnvironment()): Promise<Pdftoppm> {
  const { messages } = await runPoppler('pdftoppm', ['-v'], { signal, env, timeoutSeconds: 60 });
  // A Poppler that is confined, or built against another C library, first complains of what is preloaded.
  if (env.LD_PRELOAD && !messages[0]?.startsWith('pdftoppm version')) return probe(signal, {});
  const version = /version (\d+\.\d+\S*)/.exec(messages.join('\n'))?.[1];
  if (version && releaseOf(version) >= OLDEST) return { version, env };
  throw new CompareError(
    'poppler-missing',
    `The pdftoppm on PATH is ${version ?? 'of no known version'}; install Poppler 21.03 or later.`,
  );
}
