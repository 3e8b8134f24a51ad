import { CompareError } from '../../model/errors.js';
import type { PdfFile } from '../../model/input.js';
import { quote } from '../../model/printable.js';
import { mapSides, type Pair } from '../../model/sides.js';
import { serve } from '../../runtime/threads.js';
import type { PageFacts } from '../document.js';
import { describeFonts } from './damage/fonts.js';
import { DamageFinder } from './damage/page.js';
import { pageMatcher } from './fingerprint/pages.js';
import { decryptedCopy } from './objects/decrypted-copy.js';
import { readDocument } from './objects/file.js';
import { PdfStream, type PdfValue, Unreadable } from './objects/objects.js';
import { type PagedPdf, readPages } from './objects/pages.js';
import { WrongPassword } from './objects/security.js';
import { decodeStream } from './objects/streams.js';

interface Opened extends PagedPdf {
  finder?: DamageFinder;
  /** With the file that it is compared with. */
  samePage?: (pages: Pair<number>) => boolean;
}

/** For each reader, its files by path, or why they cannot be read. */
const readers = new Map<number, Map<string, Opened | Error>>();

const calls = {
  /** `pageCount` is what walking the tree finds. Static XFA with real pages is an ordinary file. */
  facts(id: number, file: PdfFile): { pageCount: number; dynamicXfa: boolean } {
    const opened = open(id, file);
    return { pageCount: opened.tree.pages.length, dynamicXfa: isDynamicXfa(opened) };
  },

  samePages(id: number, files: Pair<PdfFile>, pairs: Pair<number>[]): boolean[] {
    const opened = mapSides((side) => open(id, files[side]));
    opened.original.samePage ??= pageMatcher(opened);
    return pairs.map(opened.original.samePage);
  },

  inspect(id: number, file: PdfFile, number: number): PageFacts {
    const opened = open(id, file);
    const { objects } = opened.document;
    const page = opened.tree.pages[number - 1];
    if (!page) throw new Unreadable('the page is not in its page tree');
    opened.finder ??= new DamageFinder(opened.document);
    const userUnit = objects.number(page.dict, 'UserUnit') ?? 1;
    const { damage, fonts } = opened.finder.search(page);
    return { userUnit: userUnit > 0 ? userUnit : 1, damage, fonts: describeFonts(objects, page, fonts) };
  },

  decrypt(id: number, file: PdfFile): Uint8Array {
    try {
      return decryptedCopy(open(id, file).document);
    } catch (error) {
      if (!(error instanceof WrongPassword)) throw error;
      const mend = 'check it, and use --original-password and --candidate-password if the files have different ones';
      throw new CompareError('wrong-password', `The password for ${quote(file.name)} is wrong; ${mend}.`);
    }
  },

  close(id: number): void {
    readers.delete(id);
  },
};

export type ReaderCalls = typeof calls;

serve(calls);

function open(id: number, file: PdfFile): Opened {
  const files = readers.get(id) ?? new Map<string, Opened | Error>();
  const opened = files.get(file.path) ?? read(file);
  readers.set(id, files.set(file.path, opened));
  if (opened instanceof Error) throw opened;
  return opened;
}

function read(file: PdfFile): Opened | Error {
  try {
    const document = readDocument(file);
    return { document, tree: readPages(document) };
  } catch (error) {
    return error as Error;
  }
}

function isDynamicXfa({ document: { objects, catalog } }: PagedPdf): boolean {
  const form = objects.dict(catalog, 'AcroForm');
  const packets = objects.list(form, 'XFA').map((packet) => objects.resolve(packet));
  if (packets.length === 0) return false;
  if (objects.get(catalog, 'NeedsRendering') === true) return true;
  // A static form has ordinary fields as well. Without them, the form's own configuration decides.
  const isDynamic = (packet: PdfValue): boolean =>
    packet instanceof PdfStream && /<dynamicRender\s*>\s*required/.test(decodeStream(objects, packet).data.toString());
  return objects.list(form, 'Fields').length === 0 && packets.some(isDynamic);
}
