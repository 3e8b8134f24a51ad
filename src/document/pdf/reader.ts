import type { PdfFile } from '../../model/input.js';
import { mapSides, type Pair, type Side } from '../../model/sides.js';
import { usableJobs } from '../../runtime/limits.js';
import { ThreadError, ThreadPool } from '../../runtime/threads.js';
import type { ReaderCalls } from './reader-worker.js';

export interface FileFacts {
  /** The pages found by walking the tree, or null if the reader cannot tell. */
  pageCount: number | null;
  /** The pages are only a placeholder. Static XFA with real pages is an ordinary file. */
  dynamicXfa: boolean;
}

export interface PageFacts {
  userUnit: number;
  /** Sentences on content that Poppler loses silently. */
  damage: string[];
  fonts: PageFonts;
}

export interface PageFonts {
  /** The names of the fonts in use that are not embedded. */
  substituted: string[];
  /** False if there may be more. */
  complete: boolean;
  /** A Type 3 font takes its resources from the page, so its glyphs may differ from page to page. */
  borrowsResources: boolean;
}

/** What the objects of two files say. A call rejects only on abort: a reader that fails means "cannot tell". */
export interface Sources {
  facts(): Promise<Pair<FileFacts>>;
  /** For each pair of 1-based page numbers: are the fingerprints equal? Any doubt is false. */
  samePages(pairs: Pair<number>[]): Promise<boolean[]>;
  /** For pages that were drawn and looked alike. */
  inspect(side: Side, page: number): Promise<PageFacts>;
  close(): void;
}

const MAX_READERS = 4;
const MAX_HEAP_MB = 1024;

let readers: ThreadPool<ReaderCalls> | undefined;
let opened = 0;

/** Reads the files in a worker thread, which a damaged file may hang or crash at no cost to the caller. */
export function openSources(files: Pair<PdfFile>, options: { signal: AbortSignal; timeoutSeconds: number }): Sources {
  readers ??= new ThreadPool('pdf-worker', Math.min(MAX_READERS, Math.ceil(usableJobs() / 2)), {
    maxOldGenerationSizeMb: MAX_HEAP_MB,
    maxYoungGenerationSizeMb: 8,
  });
  const { thread, release } = readers.hold();
  thread.start();
  // Every call names the files, so that a worker that replaces a lost one can open them again.
  const job = { id: ++opened, files };
  let closed = false;
  // What has cost a worker once is not tried again, or a file that hangs would use up the time of every page.
  const lost = new Set<keyof ReaderCalls>();
  let lastChunk: Promise<unknown> = Promise.resolve();

  async function ask<R>(name: keyof ReaderCalls, unknown: R, call: () => Promise<R>): Promise<R> {
    options.signal.throwIfAborted();
    try {
      return closed || lost.has(name) || lost.has('facts') ? unknown : await call();
    } catch (error) {
      options.signal.throwIfAborted();
      // Later pages are still inspected: giving up there could let damage pass.
      if (error instanceof ThreadError && name !== 'inspect') lost.add(name);
      return unknown;
    }
  }

  return {
    facts() {
      const unknown = mapSides((): FileFacts => ({ pageCount: null, dynamicXfa: false }));
      return ask('facts', unknown, () => thread.call('facts', [job], options));
    },
    samePages(pairs) {
      const unknown = pairs.map(() => false);
      // Chunks are queued one at a time, so that other calls get their turn in between.
      const chunk = lastChunk.then(() =>
        ask('samePages', unknown, () => thread.call('samePages', [job, pairs], options)),
      );
      lastChunk = chunk.catch(() => undefined);
      return chunk;
    },
    inspect(side, page) {
      const unknown: PageFacts = {
        userUnit: 1,
        damage: [],
        fonts: { substituted: [], complete: false, borrowsResources: false },
      };
      return ask('inspect', unknown, async () => (await thread.call('inspect', [job, side, page], options)) ?? unknown);
    },
    close() {
      if (closed) return;
      closed = true;
      thread.tell('close', [job.id]);
      release();
    },
  };
}
