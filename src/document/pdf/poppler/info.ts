import type { Size } from '../../../model/box.js';
import { CompareError } from '../../../model/errors.js';
import type { PdfFile } from '../../../model/input.js';
import { printable, quote } from '../../../model/printable.js';
import { describeFailure, type RunOptions, type RunResult, runPoppler } from './run.js';

export const MOST_PAGES = 100_000;

export interface DocumentInfo {
  /** The file that Poppler is given. */
  path: string;
  /** As displayed, in points. */
  pages: Size[];

  /** What Poppler says whenever it opens the file, which is about no page. */
  openingMessages: string[];
}

type Limits = Pick<RunOptions, 'signal' | 'timeoutSeconds'>;

/** Lists a file's pages. Null if it needs a password. */
export async function readInfo(file: PdfFile, limits: Limits): Promise<DocumentInfo | null> {
  const list = (...flags: string[]): Promise<RunResult> =>
    runPoppler('pdfinfo', [...flags, '-f', 1, '-l', MOST_PAGES, file.path], limits);
  const result = await list();
  if (result.outcome === 'refused' && result.messages.includes('Command Line Error: Incorrect password')) return null;
  if (result.outcome !== 'done') throw openError(file, result, limits.timeoutSeconds);

  const lines = result.stdout.split('\n');
  let counts = [...lines.keys()].filter((index) => lines[index]?.startsWith('Pages:'));
  if (counts.length > 1) {
    // Metadata can forge lines before and after the real ones, but cannot react to a flag. -box adds its lines right after them.
    const boxed = (await list('-box')).stdout.split('\n');
    const end = lines.findIndex((line, index) => line !== boxed[index]);
    counts = counts.filter((index) => index < end);
  }
  return { path: file.path, pages: readPages(file, lines.slice(counts.at(-1))), openingMessages: result.messages };
}

/** `lines` begin with the count; then come the encryption and two lines for each page. */
function readPages(file: PdfFile, lines: string[]): Size[] {
  const count = Number(lines[0]?.slice('Pages:'.length));
  if (count > MOST_PAGES) {
    throw new CompareError(
      'limit-exceeded',
      `${quote(file.name)} has ${count} pages, and the limit is ${MOST_PAGES}; split it.`,
    );
  }
  if (!(count > 0)) throw damaged(file, 'it has no pages');
  return Array.from({ length: count }, (_, index) => {
    const [width = 0, height = 0] =
      /size: +(\S+) x (\S+) pts/
        .exec(lines[2 + 2 * index] ?? '')
        ?.slice(1)
        .map(Number) ?? [];
    // Poppler draws such a page as a copy of the one before, and may have numbered the later ones wrongly.
    if (width === 0 && height === 0)
      throw damaged(file, `page ${index + 1} of ${count} is missing from its page tree, or has no size`);
    return /rot: +(90|270)$/.test(lines[3 + 2 * index] ?? '') ? { width: height, height: width } : { width, height };
  });
}

function openError(file: PdfFile, result: RunResult, timeoutSeconds: number): CompareError {
  if (result.outcome !== 'refused') {
    return new CompareError(
      'poppler-failed',
      `${quote(file.name)} could not be opened: ${describeFailure(result, timeoutSeconds)}.`,
    );
  }
  const message = result.messages.at(-1) ?? 'no message';
  return damaged(
    file,
    message.includes('Wrong page range') ? 'it has no pages' : `Poppler cannot open it (${printable(message)})`,
  );
}

function damaged(file: PdfFile, cause: string): CompareError {
  return new CompareError('damaged-file', `${quote(file.name)} is damaged: ${cause}; regenerate it.`);
}
