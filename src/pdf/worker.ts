import type { PdfFile } from '../model/input.js';
import { mapSides, type Pair, type Side } from '../model/sides.js';
import { serve } from '../runtime/threads.js';
import { type PdfDocument, readDocument } from './document.js';
import { type PageTree, readPages } from './pages.js';
import type { FileFacts, PageFacts } from './sources.js';

interface Job {
  id: number;
  files: Pair<PdfFile>;
}

type Opened = Pair<{ document: PdfDocument; tree: PageTree } | undefined>;

const jobs = new Map<number, Opened>();

const calls = {
  facts(job: Job): Pair<FileFacts> {
    return mapSides((side) => {
      const file = open(job)[side];
      const dynamicXfa = file?.document.objects.get(file.document.catalog, 'NeedsRendering') === true;
      return { pageCount: file?.tree.pages.length ?? null, dynamicXfa };
    });
  },
  samePages(_job: Job, pairs: Pair<number>[]): boolean[] {
    return pairs.map(() => false);
  },
  inspect(job: Job, side: Side, page: number): PageFacts {
    const file = open(job)[side];
    return { userUnit: file?.document.objects.number(file.tree.pages[page - 1]?.dict, 'UserUnit') ?? 1, damage: [] };
  },
  close(id: number): void {
    jobs.delete(id);
  },
};

export type ReaderCalls = typeof calls;

serve(calls);

function open({ id, files }: Job): Opened {
  const opened =
    jobs.get(id) ??
    mapSides((side) => {
      try {
        const document = readDocument(files[side]);
        return { document, tree: readPages(document) };
      } catch {
        return undefined;
      }
    });
  jobs.set(id, opened);
  return opened;
}
