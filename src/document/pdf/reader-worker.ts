import type { PdfFile } from '../../model/input.js';
import { mapSides, type Pair, type Side } from '../../model/sides.js';
import { serve } from '../../runtime/threads.js';
import { describeFonts } from './damage/fonts.js';
import { DamageFinder } from './damage/page.js';
import { pageMatcher } from './fingerprint/pages.js';
import { readDocument } from './objects/file.js';
import { PdfStream, type PdfValue } from './objects/objects.js';
import { type PagedPdf, readPages } from './objects/pages.js';
import { decodeStream } from './objects/streams.js';
import type { FileFacts, PageFacts } from './reader.js';

interface Job {
  id: number;
  files: Pair<PdfFile>;
}

interface Opened {
  /** Undefined for a file that cannot be read. */
  files: Pair<PagedPdf | undefined>;
  finders: Partial<Pair<DamageFinder>>;
  samePage?: (pages: Pair<number>) => boolean;
}

const jobs = new Map<number, Opened>();

const calls = {
  facts(job: Job): Pair<FileFacts> {
    return mapSides((side) => {
      const file = open(job).files[side];
      return { pageCount: file?.tree.pages.length || null, dynamicXfa: !!file && isDynamicXfa(file) };
    });
  },
  samePages(job: Job, pairs: Pair<number>[]): boolean[] {
    const opened = open(job);
    const { original, candidate } = opened.files;
    if (!original || !candidate) return pairs.map(() => false);
    opened.samePage ??= pageMatcher({ original, candidate });
    return pairs.map(opened.samePage);
  },
  inspect(job: Job, side: Side, number: number): PageFacts | undefined {
    const { files, finders } = open(job);
    const file = files[side];
    const page = file?.tree.pages[number - 1];
    if (!file || !page) return undefined;
    finders[side] ??= new DamageFinder(file.document);
    const userUnit = file.document.objects.number(page.dict, 'UserUnit') ?? 1;
    const { damage, fonts } = finders[side].search(page);
    return { userUnit: userUnit > 0 ? userUnit : 1, damage, fonts: describeFonts(file.document.objects, page, fonts) };
  },
  close(id: number): void {
    jobs.delete(id);
  },
};

export type ReaderCalls = typeof calls;

serve(calls);

function open({ id, files }: Job): Opened {
  const opened = jobs.get(id) ?? { files: mapSides((side) => read(files[side])), finders: {} };
  jobs.set(id, opened);
  return opened;
}

function read(file: PdfFile): PagedPdf | undefined {
  try {
    const document = readDocument(file);
    return { document, tree: readPages(document) };
  } catch {
    return undefined;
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
