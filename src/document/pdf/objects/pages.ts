import { type Box, clip } from '../../../model/box.js';
import { boundsOfPoints, fromUserSpace, type Matrix } from '../../../model/matrix.js';
import type { ParsedPdf } from './file.js';
import { type Objects, type PdfDict, PdfRef, type Stored, Unreadable } from './objects.js';

/** Bounds the walk of a tree whose nodes share their kids. */
const MAX_NODES = 1_000_000;
const MAX_DEPTH = 2000;
/** The media box of a page that has none. */
export const LETTER = [0, 0, 612, 792];

/** What a page has of its own or from the nearest node above it. */
export interface Attributes {
  mediaBox?: number[];
  cropBox?: number[];
  rotate?: number;
  resources?: PdfDict;
}

export interface PdfPage extends Attributes {
  objectNumber: number;
  dict: PdfDict;
  /** The page or a node above it is malformed. */
  ambiguous: boolean;
}

export interface PageTree {
  pages: PdfPage[];
  /** False if a kid was missing, was no dictionary or led back up the tree. */
  complete: boolean;
}

export interface PagedPdf {
  document: ParsedPdf;
  tree: PageTree;
}

/** Walks the tree as Poppler does: by /Kids, whatever /Count and /Parent say. Throws Unreadable if it has no end. */
export function readPages(document: ParsedPdf): PageTree {
  const { objects } = document;
  const tree: PageTree = { pages: [], complete: true };
  const ancestors = new Set<PdfDict>();
  let nodes = 0;
  const visit = (ref: Stored | undefined, above: Attributes & { ambiguous: boolean }): void => {
    if (++nodes > MAX_NODES || ancestors.size > MAX_DEPTH) throw new Unreadable('its page tree is too large');
    const dict = objects.resolve(ref);
    if (!(ref instanceof PdfRef && dict instanceof Map) || ancestors.has(dict)) {
      tree.complete = false;
      return;
    }
    const own = attributesOf(objects, dict);
    const node = { ...above, ...own, ambiguous: above.ambiguous || !isSound(document, ref, dict, own) };
    if (objects.name(dict, 'Type') === 'Page' || !dict.has('Kids')) {
      tree.pages.push({ ...node, objectNumber: ref.number, dict });
      return;
    }
    const kids = objects.array(dict, 'Kids');
    if (!kids) tree.complete = false;
    ancestors.add(dict);
    for (const kid of kids ?? []) visit(kid, node);
    ancestors.delete(dict);
  };
  visit(document.catalog.get('Pages'), { ambiguous: false });
  return tree;
}

/** A node's own attributes. One that Poppler would skip is left out. */
export function attributesOf(objects: Objects, dict: PdfDict): Attributes {
  const box = (key: string): number[] | undefined => {
    const numbers = objects.numbers(dict, key);
    return numbers?.length === 4 && numbers.some((number) => number !== 0) ? numbers : undefined;
  };
  const all = {
    mediaBox: box('MediaBox'),
    cropBox: box('CropBox'),
    rotate: objects.integer(dict, 'Rotate'),
    resources: objects.dict(dict, 'Resources'),
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
}

function isSound(document: ParsedPdf, ref: PdfRef, dict: PdfDict, own: Attributes): boolean {
  const entries = ['MediaBox', 'CropBox', 'Rotate', 'Resources'].map((key) => dict.get(key));
  const written = entries.filter((entry) => document.objects.resolve(entry) !== null);
  const parts = [ref, dict.get('Kids'), ...entries];
  return written.length === Object.keys(own).length && !parts.some((part) => document.isAmbiguous(part));
}

/** The edge of the page's unit, in points. */
export function userUnitOf(objects: Objects, page: PdfPage): number {
  const unit = objects.number(page.dict, 'UserUnit') ?? 1;
  return unit > 0 ? unit : 1;
}

export function rotationOf({ rotate = 0 }: PdfPage): number {
  return ((rotate % 360) + 360) % 360;
}

/** In user space. */
export function shownBox({ mediaBox = LETTER, cropBox = mediaBox }: PdfPage): Box {
  return clip(boundsOfPoints([cropBox]), boundsOfPoints([mediaBox]));
}

/** From user space to points from the top left of the page as displayed. */
export function displayMatrix(page: PdfPage, unit: number): Matrix {
  return fromUserSpace(shownBox(page), rotationOf(page), unit);
}
