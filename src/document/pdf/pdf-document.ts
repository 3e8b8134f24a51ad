import { type Answer, known } from '../../model/answer.js';
import type { Size } from '../../model/box.js';
import { CompareError } from '../../model/errors.js';
import type { PdfFile } from '../../model/input.js';
import { plural, quote } from '../../model/printable.js';
import type { Settings } from '../../model/settings.js';
import type { Pair } from '../../model/sides.js';
import type { Workspace } from '../../runtime/workspace.js';
import type { Document, Drawing, DrawOptions, PageFacts, PageWords } from '../document.js';
import { drawPages } from './poppler/frames.js';
import { largestImage } from './poppler/images.js';
import type { DocumentInfo } from './poppler/info.js';
import { listWords } from './poppler/words.js';
import type { ObjectReader } from './reader.js';
import { takeSnapshot } from './structure/take.js';

/** A PDF, as Poppler draws it and as its objects describe it. */
export class PdfDocument implements Document {
  readonly pages: Size[];
  readonly sizeError = 0;

  constructor(
    readonly name: string,
    readonly file: PdfFile,
    private readonly info: DocumentInfo,
    private readonly reader: ObjectReader,
    private readonly settings: Settings,
    private readonly workspace: Workspace,
  ) {
    this.pages = info.pages;
  }

  /** The same file under another name. */
  renamed(name: string): PdfDocument {
    return new PdfDocument(name, this.file, this.info, this.reader, this.settings, this.workspace);
  }

  /** If the objects cannot be read, each page says so when it is inspected. */
  async checkWhole(): Promise<void> {
    const facts = this.settings.allowDamaged ? undefined : known(await this.reader.ask('facts', this.file));
    const name = quote(this.name);
    if (facts?.dynamicXfa) {
      const cause = `${name} is a dynamic XFA form, of which Poppler draws only a placeholder page`;
      throw new CompareError('dynamic-form', `${cause}; flatten it or print it to PDF first.`);
    }
    if (facts && facts.pageCount > this.pages.length) {
      const cause = `it holds ${plural(facts.pageCount, 'page')} but declares ${this.pages.length}`;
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
    return drawPages(this.info, first, count, { ...options, timeoutSeconds: this.settings.timeout }, this.workspace);
  }

  words(first: number, count: number): Promise<Answer<PageWords>[]> {
    return listWords(this.info.path, first, count, this.settings.timeout, this.workspace);
  }

  inspect(page: number): Promise<Answer<PageFacts>> {
    return this.reader.ask('inspect', this.file, page);
  }

  largestImage(page: number): Promise<number> {
    return largestImage(this.info.path, page, this.settings.timeout, this.workspace);
  }

  async snapshot(): Promise<Answer<string>> {
    try {
      return await this.takeSnapshot();
    } catch (error) {
      if (!(error instanceof CompareError) || error.code === 'bad-option') throw error;
      return { unknown: error.message };
    }
  }

  /** Rejects where `snapshot` answers that it cannot tell. */
  takeSnapshot(): Promise<string> {
    return takeSnapshot({ ...this.file, name: this.name }, this.settings, this.workspace);
  }
}
