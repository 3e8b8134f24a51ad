import { type PDF, PdfArray, PdfDict, PdfName, PdfNull, PdfRef, PdfStream } from '@libpdf/core';

export type PdfObject = NonNullable<ReturnType<PDF['getObject']>>;

/** Objects that draw nothing, or lead to the rest of the document. */
const FOREIGN_TYPES = /^(Action|Annot|Catalog|EmbeddedFile|Filespec|Metadata|Page|Pages|PS|StructElem)$/;
/** What makes a dictionary an action or a file, whatever type it claims. */
const ACTIONS = /^(GoTo\w*|Hide|ImportData|JavaScript|Launch|Movie|Named|Rendition|\w+Form|Sound|URI)$/;
const ACTIVE_KEYS = ['JS', 'EF'];
/** Entries of a stream that name other files, or that only its maker reads. */
const FOREIGN_ENTRIES = /^(A|AA|AF|F|FDecodeParms|FFilter|Metadata|OPI|PieceInfo|PS|Ref|StructParents?)$/;

/** Copies what a page is drawn with, each object once. The library's own copier would follow links to other pages. */
export class ObjectCopier {
  private readonly copies = new Map<PdfRef, PdfRef>();

  constructor(
    readonly source: PDF,
    private readonly target: PDF,
  ) {}

  readonly resolve = (ref: PdfRef): PdfObject | null => this.source.getObject(ref);

  /** A dictionary with those of `keys` that `from` has. */
  pick(from: PdfDict, keys: readonly string[]): PdfDict {
    const entries = [...from].filter(([key]) => keys.includes(key.value));
    return new PdfDict(entries.map(([key, value]) => [key, this.copy(value)]));
  }

  copy(object: PdfObject): PdfObject {
    const value = object instanceof PdfRef ? this.resolve(object) : object;
    if (!value || (value instanceof PdfDict && this.isForeign(value))) return PdfNull.instance;
    if (!(value instanceof PdfDict || value instanceof PdfArray)) return value;
    const known = object instanceof PdfRef && this.copies.get(object);
    if (known) return known;

    // Registered while still empty, since it may lead back to itself.
    const copy = emptyLike(value);
    const ref = object instanceof PdfRef && this.target.register(copy);
    if (ref) this.copies.set(object, ref);
    if (copy instanceof PdfArray) for (const item of value as PdfArray) copy.push(this.copy(item));
    else this.fill(copy, value as PdfDict);
    return ref || copy;
  }

  private fill(copy: PdfDict, from: PdfDict): void {
    for (const [key, value] of from) {
      if (from instanceof PdfStream && FOREIGN_ENTRIES.test(key.value)) continue;
      const copied = this.copy(value);
      if (copied !== PdfNull.instance) copy.set(key, copied);
    }
  }

  private isForeign(dict: PdfDict): boolean {
    const name = (key: string): string => {
      const value = dict.get(key, this.resolve);
      return value instanceof PdfName ? value.value : '';
    };
    return (
      FOREIGN_TYPES.test(name('Type')) ||
      name('Subtype') === 'PS' ||
      ACTIONS.test(name('S')) ||
      ACTIVE_KEYS.some((key) => dict.has(key))
    );
  }
}

function emptyLike(value: PdfDict | PdfArray): PdfDict | PdfArray {
  if (value instanceof PdfStream) return new PdfStream([], value.data);
  return value instanceof PdfArray ? new PdfArray() : new PdfDict();
}
