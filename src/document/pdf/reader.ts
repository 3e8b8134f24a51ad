import { type Answer, isUnknown, known, type Unknown } from '../../model/answer.js';
import { CompareError } from '../../model/errors.js';
import type { PdfFile } from '../../model/input.js';
import { printable } from '../../model/printable.js';
import type { Pair } from '../../model/sides.js';
import { type CallOptions, ThreadError } from '../../runtime/threads.js';
import type { PageFacts } from '../document.js';
import { listUnpacker } from './list/packing.js';
import { holdReaderThread } from './reader-threads.js';
import type { PackedPages, ReaderCalls } from './reader-worker.js';

type Arguments<Name extends keyof ReaderCalls> = ReaderCalls[Name] extends (id: number, ...rest: infer Rest) => unknown
  ? Rest
  : never;

let readers = 0;

/** Reads the objects of a few files in a worker thread, which a damaged one may hang or crash at no cost to the caller. */
export class ObjectReader {
  private readonly id = ++readers;
  private readonly held: ReturnType<typeof holdReaderThread>;
  /** What has cost a worker once is not tried again, or a file that hangs would use up the time of every page. */
  private readonly lost = new Map<keyof ReaderCalls, Unknown>();
  private readonly limits: CallOptions;
  private readonly unpack = listUnpacker();
  private last: Promise<unknown> = Promise.resolve();
  private closed = false;

  constructor(signal: AbortSignal, timeoutSeconds: number) {
    this.limits = { signal, timeoutSeconds };
    this.held = holdReaderThread();
  }

  /** Every call names its files, so that a worker that replaces a lost one can open them again. */
  ask<Name extends keyof ReaderCalls>(
    name: Name,
    ...args: Arguments<Name>
  ): Promise<Answer<ReturnType<ReaderCalls[Name]>>> {
    // One call is queued at a time, so that other comparisons get their turn in between.
    const answer = this.last.then(() => this.call(name, args));
    this.last = answer.catch(() => undefined);
    return answer as Promise<Answer<ReturnType<ReaderCalls[Name]>>>;
  }

  async inspect(file: PdfFile, page: number): Promise<Answer<PageFacts>> {
    const packed = await this.ask('inspect', file, page);
    return isUnknown(packed) ? packed : (this.unpackPages(packed)[0] as PageFacts);
  }

  /** Has no answer for a pair unless both of its pages can be read. */
  async inspectPairs(files: Pair<PdfFile>, pairs: Pair<number>[]): Promise<(Pair<PageFacts> | undefined)[]> {
    return (known(await this.ask('inspectPairs', files, pairs)) ?? []).map((packed) => {
      const [original, candidate] = packed ? this.unpackPages(packed) : [];
      return original && candidate && { original, candidate };
    });
  }

  close(): void {
    this.closed = true;
    this.held.thread.tell('close', [this.id]);
    this.held.release();
  }

  private unpackPages({ facts, lists }: PackedPages): PageFacts[] {
    return this.unpack(lists).map((list, index) => ({ ...(facts[index] as PageFacts), list }));
  }

  private async call(name: keyof ReaderCalls, args: unknown[]): Promise<unknown> {
    if (this.closed) return { unknown: 'the comparison has ended' };
    try {
      const lost = this.lost.get('facts') ?? this.lost.get(name);
      return lost ?? (await this.held.thread.call(name, [this.id, ...args] as never, this.limits));
    } catch (error) {
      this.limits.signal?.throwIfAborted();
      if (error instanceof CompareError) throw error;
      if (!(error instanceof ThreadError)) return { unknown: printable((error as Error).message) };
      const cause = error.reason === 'timeout' ? `took over ${this.limits.timeoutSeconds} s` : 'ran out of memory';
      const unknown = { unknown: `reading its objects ${cause}` };
      // One page that is too much says nothing of the others.
      if (name !== 'inspect') this.lost.set(name, unknown);
      return unknown;
    }
  }
}
