import type { Size } from '../../../model/box.js';
import { CompareError } from '../../../model/errors.js';
import type { PdfFile } from '../../../model/input.js';
import { printable, quote } from '../../../model/printable.js';
import { describeFailure, type RunOptions, type RunResult, runPoppler } from './run.js';

export const MOST_PAGES = 100_000;
/** Poppler cuts what it is given to this length. */
const PASSWORD_BYTES = 32;

export interface DocumentInfo {
  file: PdfFile;
  /** As displayed, in points. */
  pages: Size[];
  /** False rules XFA out; true may be forged. */
  mayBeXfa: boolean;
  /** What Poppler says whenever it opens the file, which is about no page. */
  openingMessages: string[];
}

type Limits = Pick<RunOptions, 'signal' | 'timeoutSeconds'>;

/** Opens a file, with the password only if it needs one: a wrong password breaks a file that needs none. */
export async function readInfo(locked: PdfFile, password: string | undefined, limits: Limits): Promise<DocumentInfo> {
  let file = locked;
  const list = (...flags: string[]): Promise<RunResult> =>
    runPoppler('pdfinfo', [...flags, '-f', 1, '-l', MOST_PAGES], { file, ...limits });
  let result = await list();
  if (isLocked(result) && password !== undefined) {
    file = { ...locked, password: password.normalize('NFC') };
    result = await list();
  }
  if (isLocked(result)) throw passwordError(file);
  if (result.outcome !== 'done') throw openError(file, result, limits.timeoutSeconds);

  const lines = result.stdout.split('\n');
  let counts = [...lines.keys()].filter((index) => lines[index]?.startsWith('Pages:'));
  if (counts.length > 1) {
    // Metadata can forge lines before and after the real ones, but cannot react to a flag. -box adds its lines right after them.
    const boxed = (await list('-box')).stdout.split('\n');
    const end = lines.findIndex((line, index) => line !== boxed[index]);
    counts = counts.filter((index) => index < end);
  }
  return {
    file,
    pages: readPages(file, lines.slice(counts.at(-1))),
    mayBeXfa: /^Form: +XFA$/m.test(result.stdout),
    openingMessages: result.messages,
  };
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

function isLocked({ outcome, messages }: RunResult): boolean {
  return outcome === 'refused' && messages.includes('Command Line Error: Incorrect password');
}

function passwordError({ name, password }: PdfFile): CompareError {
  if (password === undefined) {
    return new CompareError(
      'password-required',
      `${quote(name)} is encrypted and needs a password; give it with --password or PDF_COMPARE_PASSWORD.`,
    );
  }
  const decrypt = 'if it is right, decrypt the file first, for example with "qpdf --decrypt"';
  let mend = 'check it, and use --original-password and --candidate-password if the files have different ones';
  if (/[^ -~]/.test(password))
    mend = `Poppler cannot take non-ASCII passwords for older kinds of encryption, so ${decrypt}`;
  if (Buffer.byteLength(password) > PASSWORD_BYTES)
    mend = `Poppler reads only ${PASSWORD_BYTES} bytes of a password, so ${decrypt}`;
  return new CompareError('wrong-password', `The password for ${quote(name)} is wrong; ${mend}.`);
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
