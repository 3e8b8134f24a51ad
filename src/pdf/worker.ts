import type { PdfFile } from '../model/input.js';
import { mapSides, type Pair, type Side } from '../model/sides.js';
import { serve } from '../runtime/threads.js';
import { DamageFinder } from './damage/page.js';
import { readDocument } from './document.js';
import { pageMatcher } from './fingerprint/pages.js';
import { type PagedDocument, readPages } from './pages.js';
import type { FileFacts, PageFacts } from './sources.js';

interface Job {
  id: number;
  files: Pair<PdfFile>;
}

interface Opened {
  /** Undefined for a file that cannot be read. */
  files: Pair<PagedDocument | undefined>;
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
  inspect(job: Job, side: Side, number: number): PageFacts {
    const { files, finders } = open(job);
    const file = files[side];
    const page = file?.tree.pages[number - 1];
    if (!file || !page) return { userUnit: 1, damage: [] };
    finders[side] ??= new DamageFinder(file.document);
    const userUnit = file.document.objects.number(page.dict, 'UserUnit') ?? 1;
    return { userUnit: userUnit > 0 ? userUnit : 1, damage: finders[side].sentences(page) };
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

function read(file: PdfFile): PagedDocument | undefined {
  try {
    const document = readDocument(file);
    return { document, tree: readPages(document) };
  } catch {
    return undefined;
  }
}

function isDynamicXfa({ document: { objects, catalog } }: PagedDocument): boolean {
  return (
    objects.get(catalog, 'NeedsRendering') === true && objects.get(objects.dict(catalog, 'AcroForm'), 'XFA') !== null
  );
}
