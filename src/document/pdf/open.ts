import { CompareError } from '../../model/errors.js';
import type { NamedSource, PdfFile } from '../../model/input.js';
import { quote } from '../../model/printable.js';
import type { Settings } from '../../model/settings.js';
import { awaitSides, mapSides, type Pair, type Side } from '../../model/sides.js';
import { readHead, readTail, sameBytes } from '../../runtime/bytes.js';
import type { Workspace } from '../../runtime/workspace.js';
import { locate } from '../locate.js';
import { type DocumentInfo, readInfo } from './poppler/info.js';

/** How much junk may come before a file's header or after its end. */
const JUNK_BYTES = 2 ** 18;
/** A page's time limit says nothing of how long a big file takes to open. */
const LEAST_OPENING_SECONDS = 10;

/** Checks that a source is a whole PDF that Poppler can open, and lists its pages. */
export async function openDocument(
  source: NamedSource,
  password: string | undefined,
  settings: Settings,
  workspace: Workspace,
): Promise<DocumentInfo> {
  return openFile(await locate(source, workspace), password, settings, workspace);
}

/** Opens both sides. Equal files, which a suite has by the hundred, cost one process. */
export async function openDocuments(
  sources: Pair<NamedSource>,
  settings: Settings,
  workspace: Workspace,
): Promise<Pair<DocumentInfo>> {
  const files = await awaitSides((side) => locate(sources[side], workspace));
  const passwords = mapSides((side) => settings[`${side}Password`] ?? settings.password);
  const open = (side: Side): Promise<DocumentInfo> => openFile(files[side], passwords[side], settings, workspace);
  const equal = passwords.original === passwords.candidate && sameBytes(files.original.path, files.candidate.path);
  if (!equal) return awaitSides(open);
  const original = await open('original');
  return { original, candidate: { ...original, file: { ...original.file, ...files.candidate } } };
}

async function openFile(
  file: PdfFile,
  password: string | undefined,
  settings: Settings,
  workspace: Workspace,
): Promise<DocumentInfo> {
  checkEnds(file, settings.allowDamaged);
  const timeoutSeconds = Math.max(settings.timeout, LEAST_OPENING_SECONDS);
  return workspace.slot(() => readInfo(file, password, { signal: workspace.signal, timeoutSeconds }));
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
