import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../../model/digest.js';
import type { Workspace } from '../../../runtime/workspace.js';
import { convertBatch, type Order, type Outcome, pdfOf } from './batch.js';

/** LibreOffice has been seen to stop without a word after 246 files. */
const MOST_FILES = 100;
/** Fewer are converted sooner than another process starts. */
const LEAST_FILES = 8;

export interface Conversion {
  outcome: Outcome;
  /** Of the PDF. */
  path: string;
}

interface Waiting extends Order {
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** Gathers the files of one run into batches, since a start of LibreOffice costs as much as ten to twenty files. */
export class ConversionQueue {
  private readonly folder: string;
  private readonly conversions = new Map<string, Promise<Conversion>>();
  private readonly waiting: Waiting[] = [];
  private expected = 0;
  private running = 0;

  constructor(private readonly workspace: Workspace) {
    this.folder = workspace.tempPath('converted');
    mkdirSync(this.folder);
  }

  /** No batch leaves while `work`, which may add to it, is under way. */
  async holdFor<T>(work: () => Promise<T>): Promise<T> {
    this.expected++;
    try {
      return await work();
    } finally {
      this.expected--;
      setImmediate(() => this.dispatch());
    }
  }

  /** To be called within `holdFor`. Equal packages are converted once. */
  add(zip: Uint8Array, timeoutSeconds: number): Promise<Conversion> {
    const path = join(this.folder, `${sha256(zip)}.docx`);
    const known = this.conversions.get(path);
    if (known) return known;
    writeFileSync(path, zip);
    const order = { path, timeoutSeconds };
    const conversion = new Promise<Outcome>((resolve, reject) => this.waiting.push({ ...order, resolve, reject })).then(
      (outcome) => ({ outcome, path: pdfOf(order) }),
    );
    // Nobody waits for it if the other side of its pair was refused.
    conversion.catch(() => undefined);
    this.conversions.set(path, conversion);
    return conversion;
  }

  private dispatch(): void {
    const { jobs } = this.workspace;
    while (this.expected === 0 && this.waiting.length > 0 && this.running < jobs) {
      const share = Math.ceil(this.waiting.length / (jobs - this.running));
      void this.run(this.waiting.splice(0, Math.min(MOST_FILES, Math.max(LEAST_FILES, share))));
    }
  }

  private async run(batch: Waiting[]): Promise<void> {
    this.running++;
    try {
      const outcomes = await this.workspace.slot(() => convertBatch(batch, this.workspace));
      for (const { path } of batch) rmSync(path, { force: true });
      for (const [index, { resolve }] of batch.entries()) resolve(outcomes[index] as Outcome);
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
    this.running--;
    this.dispatch();
  }
}
