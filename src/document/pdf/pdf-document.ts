import { type Answer, known } from '../../model/answer.js';
import type { Size } from '../../model/box.js';
import { CompareError } from '../../model/errors.js';
import type { PdfFile } from '../../model/input.js';
import type { Check } from '../../model/options.js';
import { plural, quote } from '../../model/printable.js';
import type { Settings } from '../../model/settings.js';
import type { Pair } from '../../model/sides.js';
import type { Word } from '../../model/words.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Document, Drawing, DrawOptions, PageFacts } from '../document.js';
import { drawBand } from './poppler/band.js';
import { drawPages } from './poppler/frames.js';
import type { DocumentInfo } from './poppler/info.js';
import { listWords } from './poppler/words.js';
import type { ObjectReader } from './reader.js';
import type { ReaderCalls } from './reader-worker.js';
import { takeSnapshot } from './structure/take.js';

type FileFacts = ReturnType<ReaderCalls['facts']>;

/** A PDF, as Poppler draws it and as its objects describe it. */
export class PdfDocument implements Document {
  readonly pages: Size[];
  readonly sizeError = 0;

  constructor(
    readonly name: string,
    readonly file: PdfFile,
    private readonly info: DocumentInfo,
    private readonly facts: FileFacts | undefined,
    private readonly reader: ObjectReader,
    private readonly settings: Settings,
    private readonly workspace: Workspace,
  ) {
    this.pages = info.pages.map(({ width, height }, index) => ({
      width: width * this.unitOf(index + 1),
      height: height * this.unitOf(index + 1),
    }));
  }

  /** The same file under another name. */
  renamed(name: string): PdfDocument {
    return new PdfDocument(name, this.file, this.info, this.facts, this.reader, this.settings, this.workspace);
  }

  /** The same file as Poppler takes it, with every page's unit a point. */
  withoutUserUnits(): PdfDocument {
    const facts = this.facts && { ...this.facts, userUnits: this.facts.userUnits.map(() => 1) };
    return new PdfDocument(this.name, this.file, this.info, facts, this.reader, this.settings, this.workspace);
  }

  /** If the objects cannot be read, each page says so when it is inspected. */
  async checkWhole(): Promise<void> {
    const facts = this.settings.allowDamaged ? undefined : this.facts;
    const name = quote(this.name);
    if (facts?.dynamicXfa) {
      const cause = `${name} is a dynamic XFA form, of which Poppler draws only a placeholder page`;
      throw new CompareError('dynamic-form', `${cause}; flatten it or print it to PDF first.`);
    }
    if (facts && facts.userUnits.length > this.pages.length) {
      const cause = `it holds ${plural(facts.userUnits.length, 'page')} but declares ${this.pages.length}`;
      throw new CompareError(
        'damaged-file',
        `${name} is damaged: ${cause}, and Poppler draws only those; regenerate it.`,
      );
    }
  }

  async samePages(other: Document, pairs: Pair<number>[]): Promise<boolean[]> {
    if (!(other instanceof PdfDocument) || pairs.length === 0) return pairs.map(() => false);
    if (other.file === this.file) return pairs.map(({ original, candidate }) => original === candidate);
    const same = await this.reader.ask('samePages', { original: this.file, candidate: other.file }, pairs);
    return known(same) ?? pairs.map(() => false);
  }

  draw(first: number, count: number, options: DrawOptions): Promise<Answer<Drawing>[]> {
    const { dpi, band } = options;
    return this.byUnit(first, count, (from, length, unit) => {
      const scaled = { ...options, dpi: dpi * unit, timeoutSeconds: this.settings.timeout };
      return band
        ? drawBand(this.info, from, length, { ...scaled, band }, this.workspace)
        : drawPages(this.info, from, length, scaled, this.workspace);
    });
  }

  words(first: number, count: number): Promise<Answer<Word[]>[]> {
    return this.byUnit(first, count, (from, length, unit) =>
      listWords(this.info.path, from, length, unit, this.settings.timeout, this.workspace),
    );
  }

  inspect(page: number): Promise<Answer<PageFacts>> {
    return this.reader.inspect(this.file, page);
  }

  async inspectWith(other: Document, pairs: Pair<number>[]): Promise<(Pair<PageFacts> | undefined)[]> {
    if (!(other instanceof PdfDocument) || pairs.length === 0) return [];
    return this.reader.inspectPairs({ original: this.file, candidate: other.file }, pairs);
  }

  async snapshot(version?: number, checks?: readonly Check[]): Promise<Answer<string>> {
    try {
      return await this.takeSnapshot(version, checks);
    } catch (error) {
      if (!(error instanceof CompareError) || error.code === 'bad-option') throw error;
      return { unknown: error.message };
    }
  }

  /** Rejects where `snapshot` answers that it cannot tell. */
  takeSnapshot(version?: number, checks = this.settings.checks): Promise<string> {
    const { path, uncropped = path, password } = this.file;
    return takeSnapshot(
      { name: this.name, path: uncropped, password },
      { ...this.settings, checks },
      this.workspace,
      version,
    );
  }

  /** Poppler ignores /UserUnit, so its resolution must make up for that. */
  private async byUnit<T>(
    first: number,
    count: number,
    ask: (first: number, count: number, unit: number) => Promise<T[]>,
  ): Promise<T[]> {
    const pages = Array.from({ length: count }, (_, index) => first + index);
    if (pages.every((page) => this.unitOf(page) === this.unitOf(first))) return ask(first, count, this.unitOf(first));
    return (await Promise.all(pages.map((page) => ask(page, 1, this.unitOf(page))))).flat();
  }

  private unitOf(page: number): number {
    return this.facts?.userUnits[page - 1] ?? 1;
  }
}
