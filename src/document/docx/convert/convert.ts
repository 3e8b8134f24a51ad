import pLimit, { type LimitFunction } from 'p-limit';
import { CompareError } from '../../../model/errors.js';
import type { PdfFile } from '../../../model/input.js';
import { quote } from '../../../model/printable.js';
import type { Settings } from '../../../model/settings.js';
import type { Workspace } from '../../../runtime/workspace.js';
import { type DocxFile, damaged, openPackage, PartError } from '../package.js';
import { type Copy, copyForOffice, type Undrawn } from './copy.js';
import { type Conversion, ConversionQueue } from './queue.js';

/** `--timeout` is the time for this much XML, so that a long file gets longer. */
const BYTES_PER_TIMEOUT = 2 ** 20;

export interface ConvertedFile extends PdfFile {
  undrawn: Undrawn[];
}

interface Converter {
  queue: ConversionQueue;
  /** Many files wait for a batch at once, but only a few may be in memory. */
  turn: LimitFunction;
}

const converters = new WeakMap<Workspace, Converter>();

/** Makes a PDF of each Word file, under the same name, and lends them to `use`. */
export async function withConversions<T>(
  files: DocxFile[],
  settings: Settings,
  workspace: Workspace,
  use: (pdfs: ConvertedFile[]) => Promise<T>,
): Promise<T> {
  const converter = converters.get(workspace) ?? {
    queue: new ConversionQueue(workspace),
    turn: pLimit(2 * workspace.jobs),
  };
  converters.set(workspace, converter);
  const { queue, turn } = converter;

  const order = async (): Promise<Promise<ConvertedFile>[]> => {
    const copies: Copy[] = [];
    for (const file of files) copies.push(await copyOf(file, settings, workspace));
    return copies.map(({ zip, textBytes, undrawn }, index) => {
      const { name } = files[index] as DocxFile;
      const seconds = settings.timeout * Math.ceil(textBytes / BYTES_PER_TIMEOUT);
      return queue.add(zip, seconds).then((conversion) => ({ name, path: pdfOf(name, conversion), undrawn }));
    });
  };
  const pending = await queue.holdFor(() => turn(order));
  // So that the error reported does not depend on timing.
  await Promise.allSettled(pending);
  const pdfs = await Promise.all(pending);
  return turn(() => use(pdfs));
}

async function copyOf(file: DocxFile, { allowDamaged }: Settings, { signal }: Workspace): Promise<Copy> {
  signal.throwIfAborted();
  const source = await openPackage(file);
  try {
    source.xml(source.main);
    return copyForOffice(source, allowDamaged);
  } catch (error) {
    throw error instanceof PartError ? damaged(file, error) : error;
  }
}

function pdfOf(name: string, { outcome, path }: Conversion): string {
  if (outcome === 'converted') return path;
  if (outcome === 'refused') {
    const mend = 'check that LibreOffice Writer is installed and opens it, or compare only its structure';
    throw new CompareError('unconvertible-file', `LibreOffice wrote no PDF of ${quote(name)}; ${mend}.`);
  }
  const message =
    outcome === 'timeout'
      ? `LibreOffice took too long over ${quote(name)}; raise --timeout if the file is only slow.`
      : `LibreOffice crashed on ${quote(name)}; try a newer LibreOffice or more memory.`;
  throw new CompareError('libreoffice-failed', message);
}
