import { quote } from '../../../model/printable.js';
import type { ParsedPdf } from '../objects/file.js';
import { decodeName, type Objects, PdfRef, PdfStream, type Stored } from '../objects/objects.js';
import type { PdfPage } from '../objects/pages.js';
import { type Decoded, decodeStream } from '../objects/streams.js';
import { describeFault, fontFault, imageFault } from './data.js';
import { faceOf, fontFilesOf } from './fonts.js';

type Entry = Stored | undefined;

const MOST_SENTENCES = 10;

/** Is told what a page uses, and finds what of it is missing or cut short. Each object's data is checked once. */
export class DamageFinder {
  private readonly objects: Objects;
  private readonly faults = new WeakMap<PdfStream, string | undefined>();
  private readonly dataFault = (_: Objects, stream: PdfStream): string | undefined =>
    describeFault(this.decode(stream));
  private found = new Set<string>();
  private last?: { stream: PdfStream; decoded: Decoded };

  constructor(private readonly document: ParsedPdf) {
    this.objects = document.objects;
  }

  startPage(): void {
    this.found = new Set();
  }

  contentOf({ dict }: PdfPage, read: (stream: PdfStream) => Buffer): Buffer[] {
    return (this.objects.array(dict, 'Contents') ?? [dict.get('Contents')]).flatMap((part) => {
      this.report('The content of the page', this.leadsNowhere(part) ? 'is missing' : this.data(part, this.dataFault));
      const stream = this.objects.resolve(part);
      return stream instanceof PdfStream ? [read(stream)] : [];
    });
  }

  /** Content is run right after it is checked, so the last stream is kept. */
  decode(stream: PdfStream): Decoded {
    if (this.last?.stream !== stream) this.last = { stream, decoded: decodeStream(this.objects, stream) };
    return this.last.decoded;
  }

  sentences(): string[] {
    return [...this.found].slice(0, MOST_SENTENCES);
  }

  /** A form, a pattern, a shading or a glyph. */
  content(entry: Entry, subject: string): void {
    this.report(subject, this.data(entry, this.dataFault));
  }

  /** An inline image has no name. */
  image(image: PdfStream, name: string | undefined): void {
    const label = name === undefined ? undefined : quote(decodeName(name));
    this.report(label ? `Image ${label}` : 'An inline image', this.data(image, imageFault));
    for (const key of ['SMask', 'Mask'])
      this.report(`The mask of image ${label}`, this.data(image.dict.get(key), imageFault));
  }

  font(entry: Entry, name: string): void {
    const { objects } = this;
    const face = faceOf(objects, entry);
    const descriptor = objects.entries(face)?.get('FontDescriptor');
    const faults = [
      [entry, face, descriptor].some((part) => this.isLost(part)) ? 'is missing' : undefined,
      ...fontFilesOf(objects, descriptor).map((file) => this.data(file, fontFault)),
      this.data(objects.entries(face)?.get('CIDToGIDMap'), this.dataFault),
    ];
    this.report(`Font ${quote(decodeName(name))}`, faults.find(Boolean));
  }

  private report(subject: string, fault: string | undefined): void {
    if (fault) this.found.add(`${subject} ${fault}.`);
  }

  private data(entry: Entry, check: (objects: Objects, stream: PdfStream) => string | undefined): string | undefined {
    if (this.isLost(entry)) return 'is missing';
    const stream = this.objects.resolve(entry);
    if (!(stream instanceof PdfStream)) return undefined;
    if (!this.faults.has(stream)) this.faults.set(stream, check(this.objects, stream));
    return this.faults.get(stream);
  }

  /** Outside a page's content, an object that is written as null is a way to leave an entry out. */
  private isLost(entry: Entry): boolean {
    return this.leadsNowhere(entry) && this.document.isAmbiguous(entry);
  }

  private leadsNowhere(entry: Entry): boolean {
    return entry instanceof PdfRef && this.objects.resolve(entry) === null && !this.document.mayHold(entry);
  }
}
