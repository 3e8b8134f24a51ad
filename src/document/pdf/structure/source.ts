import { contains, type Point } from '../../../model/box.js';
import { boxesOnPage, type ListedBox, parseBoxes } from '../../../model/ignored-boxes.js';
import { boundsOfPoints, transform } from '../../../model/matrix.js';
import type { PageBox } from '../../../model/options.js';
import { type Attributes, type Item, unreadable } from '../../snapshot/item.js';
import { croppedPage } from '../objects/cropped-copy.js';
import type { ParsedPdf } from '../objects/file.js';
import {
  type Holder,
  Objects,
  type PdfDict,
  PdfRef,
  type PdfStream,
  type PdfValue,
  type Stored,
  Unreadable,
} from '../objects/objects.js';
import { displayMatrix, type PageTree, type PdfPage, readPages, userUnitOf } from '../objects/pages.js';
import { decodeStream, isLoss, MAX_STREAM_BYTES } from '../objects/streams.js';
import { READING, type Reading } from './reading.js';
import { VERSION_1 } from './version-1.js';

/** For every tree: tags, bookmarks, fields, names and chains of actions. */
export const MAX_DEPTH = 256;

/** A document being read into a snapshot. No damage that is met on the way goes unrecorded. */
export class Source {
  /** Lenient, but a reference to a missing or malformed object is a fault. */
  readonly objects = new Objects(
    (ref) => {
      const value = this.document.objects.direct(ref);
      const isBroken = this.document.isBroken(ref) && !(this.reading.knowsNull && this.document.isFree(ref));
      if (isBroken) this.fault(value === null ? 'an object is missing' : 'an object is malformed');
      return value;
    },
    (string) => this.reading.text(string),
  );
  readonly reading: Reading;
  readonly catalog: PdfDict;
  readonly info: PdfRef | null;
  readonly tree: PageTree;
  readonly needsPassword: boolean;
  private readonly pageNumbers: Map<unknown, number>;
  private readonly boxes: Record<'ignore' | 'only', ListedBox[]>;
  private readonly pageBox: PageBox;
  private faults = new Set<string>();

  constructor(
    readonly document: ParsedPdf,
    options: {
      needsPassword: boolean;
      ignore: readonly string[];
      only: readonly string[];
      box: PageBox;
      version?: number;
    },
  ) {
    this.reading = options.version === 1 ? VERSION_1 : READING;
    this.catalog = document.catalog;
    this.info = document.xref.info;
    this.tree = readPages(document);
    this.needsPassword = options.needsPassword;
    this.pageNumbers = new Map(this.tree.pages.map(({ dict }, index) => [dict, index + 1]));
    this.boxes = { ignore: parseBoxes(options.ignore), only: parseBoxes(options.only) };
    this.pageBox = options.box;
  }

  /** The items of one part, then a line for each fault in it that no part inside it has listed. */
  part(read: () => Item[], where?: Attributes): Item[] {
    const outer = this.faults;
    this.faults = new Set();
    let items: Item[] = [];
    try {
      items = read();
    } catch (error) {
      this.fault(reasonFor(error));
    }
    for (const reason of this.faults) items.push(unreadable(reason, where));
    this.faults = outer;
    return items;
  }

  fault(reason: string): void {
    this.faults.add(reason);
  }

  /** Faults in what was read before any part: the file's table of objects, and the catalog. */
  checkRoots(): void {
    const { partial, root } = this.document.xref;
    if (partial) this.fault("part of the file's table of objects is lost");
    this.objects.resolve(root);
  }

  checkPage({ objectNumber }: PdfPage): void {
    this.objects.resolve(new PdfRef(objectNumber, 0));
  }

  /** As much of a stream as can be decoded. */
  readonly data = (stream: PdfStream): Buffer => {
    const { data, fault, remaining } = decodeStream(this.objects, stream);
    if (fault === 'unread' || remaining.length > 0) {
      this.fault(`a stream cannot be decoded, or holds over ${MAX_STREAM_BYTES / 2 ** 20} MiB`);
    } else if (isLoss(fault)) this.fault('a stream is corrupt or cut short');
    return remaining.length > 0 ? Buffer.alloc(0) : data;
  };

  /** A file that is held in a stream. An image may keep its codec as a filter, and is then the file as it stands. */
  file(stream: PdfStream): Buffer {
    const decoded = decodeStream(this.objects, stream);
    return decoded.fault ? this.data(stream) : decoded.data;
  }

  /** An entry that is null is absent. One that is damaged is there, and is a fault once it is read. */
  has(holder: Holder, key: string): boolean {
    const stored = this.objects.entries(holder)?.get(key);
    if (stored === undefined || !this.reading.knowsNull) return stored !== undefined;
    const { document } = this;
    const isDamaged = stored instanceof PdfRef && document.isBroken(stored) && !document.isFree(stored);
    return isDamaged || document.objects.resolve(stored) !== null;
  }

  keys(holder: Holder): string[] {
    return [...(this.objects.entries(holder)?.keys() ?? [])].filter((key) => this.has(holder, key));
  }

  /** The items of an entry that may be one value or an array of them, without those that are null. */
  list(holder: Holder, key: string): Stored[] {
    const items = this.objects.list(holder, key);
    return this.reading.knowsNull ? items.filter((stored) => this.objects.resolve(stored) !== null) : items;
  }

  /** From 1. A reference to a page that was deleted is common, and no fault. */
  pageNumber(page: Holder): number | undefined {
    return this.pageNumbers.get(this.document.objects.entries(page));
  }

  /** Tells whether a point of user space is left out by `--ignore`, `--only` or `--box`; undefined if none is. */
  ignoredArea(number: number): ((point: Point) => boolean) | undefined {
    const [{ objects }, { pages }] = [this.document, this.tree];
    const page = pages[number - 1];
    if (!page) return undefined;
    const cropped = croppedPage(objects, page, this.pageBox);
    const ignored = boxesOnPage(this.boxes.ignore, number, pages.length);
    const chosen = this.boxes.only.length > 0 ? boxesOnPage(this.boxes.only, number, pages.length) : undefined;
    if (ignored.length === 0 && !chosen && cropped === page) return undefined;
    const shown = cropped !== page && cropped.cropBox && boundsOfPoints([cropped.cropBox]);
    const display = displayMatrix(cropped, userUnitOf(objects, page));
    return (point) => {
      const [x = 0, y = 0] = transform([point.x, point.y], display);
      const holds = ({ box }: ListedBox): boolean => contains(box, { x, y });
      return ignored.some(holds) || chosen?.some(holds) === false || (shown ? !contains(shown, point) : false);
    };
  }

  /** Whether `node` may be entered: it is new to `seen`, and not too deep. */
  mayEnter(node: object, seen: Set<object>, depth: number): boolean {
    if (depth > MAX_DEPTH) this.fault(`it is nested over ${MAX_DEPTH} deep`);
    else if (seen.has(node)) this.fault('it leads back to itself');
    else return Boolean(seen.add(node));
    return false;
  }

  /** The entries of a name tree (`Names`) or a number tree (`Nums`). Values are left unresolved. */
  treeEntries(root: Holder, key: 'Names' | 'Nums'): [PdfValue, Holder][] {
    const { objects } = this;
    const entries: [PdfValue, Holder][] = [];
    const seen = new Set<object>();
    const visit = (holder: Holder, depth: number): void => {
      const node = objects.entries(holder);
      if (!node || !this.mayEnter(node, seen, depth)) return;
      const flat = objects.array(node, key) ?? [];
      for (let index = 0; index + 1 < flat.length; index += 2)
        entries.push([objects.resolve(flat[index]), flat[index + 1]]);
      for (const kid of objects.list(node, 'Kids')) visit(kid, depth + 1);
    };
    visit(root, 0);
    return entries;
  }
}

/** A library's own messages hold offsets, which would make a snapshot unstable. */
export function reasonFor(error: unknown): string {
  return error instanceof Unreadable ? error.message : 'it is malformed';
}

/** Left, bottom, right, top, whichever two corners were given. */
export function edgesOf([x1 = 0, y1 = 0, x2 = 0, y2 = 0]: number[]): [number, number, number, number] {
  return [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
}
