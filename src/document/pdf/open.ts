import { writeFileSync } from 'node:fs';
import { isUnknown, known } from '../../model/answer.js';
import { CompareError } from '../../model/errors.js';
import type { PdfFile } from '../../model/input.js';
import { quote } from '../../model/printable.js';
import type { Settings } from '../../model/settings.js';
import { awaitSides, mapSides, type Pair } from '../../model/sides.js';
import { readHead, readTail, sameBytes } from '../../runtime/bytes.js';
import type { Workspace } from '../../runtime/workspace.js';
import { PdfDocument } from './pdf-document.js';
import { type DocumentInfo, readInfo } from './poppler/info.js';
import { ObjectReader } from './reader.js';

/** How much junk may come before a file's header or after its end. */
const JUNK_BYTES = 2 ** 18;
/** A page's time limit says nothing of how long a big file takes to open. */
const LEAST_OPENING_SECONDS = 30;

type Open = (file: PdfFile, password: string | undefined) => Promise<PdfDocument>;

/** Checks that a file is a whole PDF that Poppler can open, and lends it to `use`. */
export function withPdf<T>(
  file: PdfFile,
  settings: Settings,
  workspace: Workspace,
  use: (document: PdfDocument) => Promise<T>,
): Promise<T> {
  return withOpener(settings, workspace, async (open) =>
    use(await open(file, settings.candidatePassword ?? settings.password)),
  );
}

/** Opens both sides. Equal files, which a suite has by the hundred, are opened once. */
export function withPdfs<T>(
  files: Pair<PdfFile>,
  settings: Settings,
  workspace: Workspace,
  use: (documents: Pair<PdfDocument>) => Promise<T>,
): Promise<T> {
  return withOpener(settings, workspace, async (open) => {
    const passwords = mapSides((side) => settings[`${side}Password`] ?? settings.password);
    const equal = passwords.original === passwords.candidate && sameBytes(files.original.path, files.candidate.path);
    if (!equal) return use(await awaitSides((side) => open(files[side], passwords[side])));
    const original = await open(files.original, passwords.original);
    return use({ original, candidate: original.renamed(files.candidate.name) });
  });
}

async function withOpener<T>(settings: Settings, workspace: Workspace, use: (open: Open) => Promise<T>): Promise<T> {
  const { signal } = workspace;
  const timeoutSeconds = Math.max(settings.timeout, LEAST_OPENING_SECONDS);
  const reader = new ObjectReader(signal, timeoutSeconds);
  const list = (file: PdfFile): Promise<DocumentInfo | null> =>
    workspace.slot(() => readInfo(file, { signal, timeoutSeconds }));
  const cropped = async (file: PdfFile): Promise<[PdfFile, DocumentInfo] | undefined> => {
    const copy = settings.box === 'crop' ? null : await reader.ask('crop', file, settings.box);
    if (!copy) return undefined;
    const path = workspace.tempPath('cropped.pdf');
    if (!isUnknown(copy)) writeFileSync(path, copy);
    const info = !isUnknown(copy) && (await list({ name: file.name, path }));
    if (info) return [{ ...file, path, uncropped: file.path }, info];
    const cause = `The page boxes of ${quote(file.name)} cannot be read${isUnknown(copy) ? `: ${copy.unknown}` : ''}`;
    throw new CompareError('damaged-file', `${cause}; repair it, for example with qpdf, or leave out --box.`);
  };
  try {
    return await use(async (file, password) => {
      checkEnds(file, settings.allowDamaged);
      const opened = async (source: PdfFile, info: DocumentInfo): Promise<PdfDocument> => {
        const [shown, pages] = (await cropped(source)) ?? [source, info];
        const own = known(await (shown === file ? facts : reader.ask('facts', shown)));
        return new PdfDocument(file.name, shown, pages, own, reader, settings, workspace);
      };
      // Asked now, so that the reader works beside Poppler.
      const facts = reader.ask('facts', file).catch(() => undefined);
      const info = await list(file);
      if (info) return opened(file, info);
      if (password === undefined) {
        const mend = 'give it with --password or PDF_COMPARE_PASSWORD';
        throw new CompareError('password-required', `${quote(file.name)} is encrypted and needs a password; ${mend}.`);
      }
      // Poppler takes passwords only as arguments, which every user of the machine can read.
      const [locked, path] = [{ ...file, password }, workspace.tempPath('decrypted.pdf')];
      const copy = await reader.ask('decrypt', locked);
      if (!isUnknown(copy)) writeFileSync(path, copy);
      const unlocked = !isUnknown(copy) && (await list({ name: file.name, path }));
      if (unlocked) return opened(locked, unlocked);
      const cause = `${quote(file.name)} cannot be decrypted${isUnknown(copy) ? `: ${copy.unknown}` : ''}`;
      throw new CompareError('damaged-file', `${cause}; decrypt it first, for example with "qpdf --decrypt".`);
    });
  } finally {
    reader.close();
  }
}

function checkEnds({ name, path }: PdfFile, allowDamaged: boolean): void {
  const head = readHead(path, JUNK_BYTES);
  if (head.length === 0)
    throw new CompareError('empty-file', `${quote(name)} is empty; check the step that writes it.`);
  // Poppler opens a file that has objects but no header.
  if (!head.includes('%PDF-') && !head.includes('endobj')) {
    const pointer = head.subarray(0, 40).includes('version https://git-lfs');
    const mend = pointer
      ? 'it is a Git LFS pointer, so run "git lfs pull"'
      : 'it has no %PDF header, so check the step that writes it';
    throw new CompareError('not-a-pdf', `${quote(name)} is not a PDF: ${mend}.`);
  }
  if (!allowDamaged && isCutOff(readTail(path, JUNK_BYTES))) {
    const mend = 'write or copy it again, or judge what is left with --allow-damaged';
    throw new CompareError('truncated-file', `${quote(name)} is truncated: it does not end with %%EOF; ${mend}.`);
  }
}

/** Of a file whose last update is cut off, Poppler silently shows the revision before. */
function isCutOff(tail: Buffer): boolean {
  const end = tail.lastIndexOf('%%EOF');
  return end < 0 || /^\s*(\d+\s*$|\d+ \d)|\d+ \d+ obj|\bxref\b/.test(tail.toString('latin1', end + '%%EOF'.length));
}
