import { quote } from '../../../model/printable.js';
import { RESOURCE_OF } from '../objects/content.js';
import type { ParsedPdf } from '../objects/file.js';
import { type Layers, readLayers } from '../objects/layers.js';
import { decodeName, type Objects, type PdfDict, PdfRef, PdfStream, type Stored } from '../objects/objects.js';
import type { PdfPage } from '../objects/pages.js';
import { dataFault, fontFault, imageFault } from './data.js';
import { faceOf, fontFilesOf } from './fonts.js';
import { readUses, type Uses } from './uses.js';

type Entry = Stored | undefined;

/** The Hidden and NoView flags of an annotation. */
const NOT_SHOWN = 0x02 | 0x20;
const MAX_SENTENCES = 10;
const MAX_FORM_DEPTH = 100;

/** What is found while one page is followed. */
interface Search {
  sentences: Set<string>;
  seen: Set<unknown>;
  fonts: Stored[];
}

/** Finds content that a page uses, but that is missing or cut short. Each object's data is checked once. */
export class DamageFinder {
  private readonly objects: Objects;
  private readonly layers: Layers | undefined;
  private readonly faults = new WeakMap<PdfStream, string | undefined>();
  private readonly forms = new Map<PdfStream, Uses>();

  constructor(private readonly document: ParsedPdf) {
    this.objects = document.objects;
    this.layers = readLayers(this.objects, document.catalog);
  }

  /** Sentences on the damage, and the fonts that were met on the way. */
  search(page: PdfPage): { damage: string[]; fonts: Stored[] } {
    const { objects } = this;
    const search: Search = { sentences: new Set(), seen: new Set(), fonts: [] };
    const contents = page.dict.get('Contents');
    const parts = objects.array(page.dict, 'Contents') ?? [contents];
    if (parts.some((part) => this.leadsNowhere(part))) search.sentences.add('The content of the page is missing.');
    const streams = parts.map((part) => objects.resolve(part)).filter((part) => part instanceof PdfStream);
    this.follow(readUses(objects, streams), 'The content of the page', [page.resources], search);
    for (const annotation of objects.array(page.dict, 'Annots') ?? []) {
      if ((objects.integer(annotation, 'F') ?? 0) & NOT_SHOWN || this.isHidden(annotation)) continue;
      const appearances = objects.dict(annotation, 'AP');
      const states = objects.dict(appearances, 'N');
      const shown = states ? states.get(objects.name(annotation, 'AS') ?? '') : appearances?.get('N');
      this.form(shown, 'The appearance of an annotation', [page.resources], search);
    }
    return { damage: [...search.sentences].slice(0, MAX_SENTENCES), fonts: search.fonts };
  }

  /** `scopes` are the resource dictionaries in force, the innermost first. */
  private follow(uses: Uses, subject: string, scopes: (PdfDict | undefined)[], search: Search): void {
    const { objects } = this;
    const report = (what: string, fault: string | undefined): void => {
      if (fault) search.sentences.add(`${what} ${fault}.`);
    };
    const lookUp = (category: string, name: string): Entry =>
      scopes.map((scope) => objects.dict(scope, category)?.get(name)).find((entry) => entry !== undefined);
    report(subject, uses.fault);
    for (const { operator, name, layers, image } of uses.list) {
      if (layers.some((layer) => this.layers?.shown.get(objects.resolve(lookUp('Properties', layer))) === false))
        continue;
      if (image) {
        report('An inline image', this.data(image, imageFault));
        continue;
      }
      const category = RESOURCE_OF.get(operator) ?? '';
      const entry = lookUp(category, name);
      const label = quote(decodeName(name));
      if (category === 'Font') {
        report(`Font ${label}`, this.font(entry));
        const glyphScopes = [objects.dict(entry, 'Resources'), ...scopes];
        const glyphs = search.seen.has(objects.resolve(entry)) ? undefined : objects.dict(entry, 'CharProcs');
        if (entry !== undefined && !search.seen.has(objects.resolve(entry))) search.fonts.push(entry);
        search.seen.add(objects.resolve(entry));
        for (const glyph of glyphs?.values() ?? []) this.form(glyph, `A glyph of font ${label}`, glyphScopes, search);
      } else if (category === 'ExtGState') {
        this.form(objects.dict(entry, 'SMask')?.get('G'), `The soft mask of ${label}`, scopes, search);
      } else if (category === 'Shading' || objects.integer(entry, 'PatternType') === 2) {
        const shading = category === 'Shading' ? entry : objects.entries(entry)?.get('Shading');
        report(`Shading ${label}`, this.data(shading, dataFault));
      } else if (objects.name(entry, 'Subtype') === 'Image') {
        if (this.isHidden(entry)) continue;
        report(`Image ${label}`, this.data(entry, imageFault));
        for (const key of ['SMask', 'Mask']) {
          report(`The mask of image ${label}`, this.data(objects.entries(entry)?.get(key), imageFault));
        }
      } else if (category !== 'Properties' && !this.isHidden(entry)) {
        this.form(entry, `${category} ${label}`, scopes, search);
      }
    }
  }

  private form(entry: Entry, subject: string, scopes: (PdfDict | undefined)[], search: Search): void {
    if (this.isLost(entry)) search.sentences.add(`${subject} is missing.`);
    const form = this.objects.resolve(entry);
    if (!(form instanceof PdfStream) || search.seen.has(form) || scopes.length > MAX_FORM_DEPTH) return;
    search.seen.add(form);
    const uses = this.forms.get(form) ?? readUses(this.objects, [form]);
    this.forms.set(form, uses);
    this.follow(uses, subject, [this.objects.dict(form, 'Resources'), ...scopes], search);
  }

  private font(entry: Entry): string | undefined {
    const { objects } = this;
    const face = faceOf(objects, entry);
    const descriptor = objects.entries(face)?.get('FontDescriptor');
    if ([entry, face, descriptor].some((part) => this.isLost(part))) return 'is missing';
    const files = fontFilesOf(objects, descriptor);
    const glyphMap = objects.entries(face)?.get('CIDToGIDMap');
    return files.map((file) => this.data(file, fontFault)).find(Boolean) ?? this.data(glyphMap, dataFault);
  }

  private data(entry: Entry, check: (objects: Objects, stream: PdfStream) => string | undefined): string | undefined {
    if (this.isLost(entry)) return 'is missing';
    const stream = this.objects.resolve(entry);
    if (!(stream instanceof PdfStream)) return undefined;
    if (!this.faults.has(stream)) this.faults.set(stream, check(this.objects, stream));
    return this.faults.get(stream);
  }

  private isHidden(holder: Entry): boolean {
    return this.layers?.shown.get(this.objects.get(holder, 'OC')) === false;
  }

  /** Outside a page's content, an object that is written as null is a way to leave an entry out. */
  private isLost(entry: Entry): boolean {
    return this.leadsNowhere(entry) && this.document.isAmbiguous(entry);
  }

  private leadsNowhere(entry: Entry): boolean {
    return entry instanceof PdfRef && this.objects.resolve(entry) === null && !this.document.mayHold(entry);
  }
}
