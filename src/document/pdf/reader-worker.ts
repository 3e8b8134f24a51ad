import { CompareError } from '../../model/errors.js';
import type { PdfFile } from '../../model/input.js';
import type { PageBox } from '../../model/options.js';
import { quote } from '../../model/printable.js';
import { mapSides, type Pair, SIDES } from '../../model/sides.js';
import { serve } from '../../runtime/threads.js';
import type { PageFacts } from '../document.js';
import { withSharedGlyphsApart } from '../shared-ends.js';
import { listPacker, type PackedLists } from './list/packing.js';
import type { ListedPage } from './list/pages.js';
import { type ListedPdf, openListed, samePageTest, takePage } from './listed.js';
import { croppedCopy } from './objects/cropped-copy.js';
import { decryptedCopy } from './objects/decrypted-copy.js';
import { PdfStream, type PdfValue, Unreadable } from './objects/objects.js';
import { type PagedPdf, userUnitOf } from './objects/pages.js';
import { WrongPassword } from './objects/security.js';
import { decodeStream } from './objects/streams.js';

interface Opened extends ListedPdf {
  /** With the file that it is compared with. */
  samePage?: (pages: Pair<number>) => boolean;
}

interface Reader {
  /** By path and password, or why they cannot be read. */
  files: Map<string, Opened | Error>;
  pack: ReturnType<typeof listPacker>;
}

export interface PackedPages {
  facts: Omit<PageFacts, 'list'>[];
  lists: PackedLists;
}

const readers = new Map<number, Reader>();

const calls = {
  /** There is a unit for each page that walking the tree finds. Static XFA with real pages is an ordinary file. */
  facts(id: number, file: PdfFile): { userUnits: number[]; dynamicXfa: boolean } {
    const opened = open(id, file);
    const userUnits = opened.tree.pages.map((page) => userUnitOf(opened.document.objects, page));
    return { userUnits, dynamicXfa: isDynamicXfa(opened) };
  },

  samePages(id: number, files: Pair<PdfFile>, pairs: Pair<number>[]): boolean[] {
    const opened = mapSides((side) => open(id, files[side]));
    opened.original.samePage ??= samePageTest(opened);
    return pairs.map(opened.original.samePage);
  },

  inspect(id: number, file: PdfFile, number: number): PackedPages {
    return pack(id, [take(id, file, number)]);
  },

  /** Many at once, since the caller may be too busy to ask for each in time. Null for a pair that cannot be read. */
  inspectPairs(id: number, files: Pair<PdfFile>, pairs: Pair<number>[]): (PackedPages | null)[] {
    const read = pairs.map((numbers) => {
      try {
        return takeBoth(id, files, numbers);
      } catch {
        // Asked for alone, each page tells its own fault.
        return null;
      }
    });
    return read.map((pages) => pages && pack(id, pages));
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

  crop(id: number, file: PdfFile, box: PageBox): Uint8Array | null {
    return croppedCopy(open(id, file), box);
  },

  close(id: number): void {
    readers.delete(id);
  },
};

export type ReaderCalls = typeof calls;

serve(calls);

function take(id: number, file: PdfFile, number: number): ListedPage {
  const opened = open(id, file);
  const page = opened.tree.pages[number - 1];
  if (!page) throw new Unreadable('the page is not in its page tree');
  return takePage(opened, page);
}

/** What the pages share becomes the same objects, in items of its own. */
function takeBoth(id: number, files: Pair<PdfFile>, numbers: Pair<number>): ListedPage[] {
  const pages = mapSides((side) => take(id, files[side], numbers[side]));
  const items = withSharedGlyphsApart(mapSides((side) => pages[side].list.items));
  return SIDES.map((side) => ({ ...pages[side], list: { ...pages[side].list, items: items[side] } }));
}

function pack(id: number, pages: ListedPage[]): PackedPages {
  return {
    facts: pages.map(({ list: _, ...facts }) => facts),
    lists: readerOf(id).pack(pages.map(({ list }) => list)),
  };
}

function readerOf(id: number): Reader {
  const reader = readers.get(id) ?? { files: new Map(), pack: listPacker() };
  readers.set(id, reader);
  return reader;
}

function open(id: number, file: PdfFile): Opened {
  const { files } = readerOf(id);
  const key = JSON.stringify([file.path, file.password]);
  const opened = files.get(key) ?? read(file);
  files.set(key, opened);
  if (opened instanceof Error) throw opened;
  return opened;
}

function read(file: PdfFile): Opened | Error {
  try {
    return openListed(file);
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
