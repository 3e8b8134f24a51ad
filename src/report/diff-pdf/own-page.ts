import { ops, type PDF, type PDFPage, PdfArray, PdfDict, PdfName, PdfNumber, PdfStream } from '@libpdf/core';
import { type Box, boxOf, clip, type Size } from '../../model/box.js';
import { boundsOfPoints, fromUserSpace, invert, type Matrix, multiply, transformBox } from '../../model/matrix.js';
import type { ObjectCopier, PdfObject } from './copy-objects.js';

/** A page of the diff PDF. */
export interface Sheet {
  page: PDFPage;
  /** From points on the page as displayed, counted from its bottom left, to the page's own coordinates. */
  toPage: Matrix;
}

export interface OwnPage extends Sheet {
  /** The boxes of attachments' icons, which go with their files; in the page's own coordinates. */
  dropped: Box[];
}

const INHERITED = ['MediaBox', 'CropBox', 'Rotate', 'Resources'];
const PAGE_KEYS = ['MediaBox', 'CropBox', 'Rotate', 'UserUnit', 'Group'];
/** How an annotation looks, and nothing that it does. */
const LOOKS = 'Subtype Rect F AP AS OC C IC CA BS BE RD Border QuadPoints InkList L LE Vertices CL Name DA DS Q'.split(
  ' ',
);
const PLAIN_ANNOTATIONS =
  /^(Text|Link|FreeText|Line|Square|Circle|Poly\w+|Highlight|Underline|Squiggly|StrikeOut|Caret|Ink)$/;
const DEEPEST_PAGE_TREE = 64;
/** Larger than any page, so that the form clips nothing. */
const EVERYWHERE = [-32767, -32767, 32767, 32767];

/** Adds a copy of a page, with no scripts, actions or attachments. */
export function addOwnPage(pdf: PDF, copier: ObjectCopier, number: number): OwnPage {
  const source = copier.source.getPage(number - 1);
  if (!source) throw new RangeError(`There is no page ${number}.`);
  const dict = withInherited(source.dict, copier);
  // As a form, the content cannot leave a clip or a transformation behind for the marks.
  const form = new PdfStream(copier.pick(dict, ['Resources']), contentOf(dict, copier));
  form.set('Type', PdfName.of('XObject'));
  form.set('Subtype', PdfName.of('Form'));
  form.set('BBox', PdfArray.of(...EVERYWHERE.map((edge) => PdfNumber.of(edge))));
  const annotations = listed(dict.get('Annots'), copier).filter((each) => each instanceof PdfDict);
  const attached = annotations.filter((each) => subtypeOf(each, copier) === 'FileAttachment');
  const shown = annotations.flatMap((each) => (attached.includes(each) ? [] : (looksOf(each, copier) ?? [])));
  const entries = copier.pick(dict, PAGE_KEYS);
  const toPage = toUserSpace(dict, copier);

  const page = pdf.addPage({ size: 'letter' });
  for (const [key, value] of entries) page.dict.set(key, value);
  page.dict.set('Annots', PdfArray.of(...shown.map((each) => pdf.register(each))));
  page.dict.set('Resources', PdfDict.of({ XObject: PdfDict.of({ Page: pdf.register(form) }) }));
  page.drawOperators([ops.paintXObject('/Page')]);
  page.drawOperators([ops.concatMatrix(...toPage)]);
  return { page, toPage, dropped: attached.flatMap((each) => rectangle(each, 'Rect', copier) ?? []) };
}

/** Without the document's list of layers, a viewer would show those that are switched off. */
export function addLayers(pdf: PDF, copier: ObjectCopier): void {
  const layers = copier.source.getCatalog().getDict('OCProperties', copier.resolve);
  if (!layers) return;
  const own = pdf.getCatalog().getDict('OCProperties');
  const refs = (from: PdfDict | undefined, key: string): PdfObject[] => [
    ...(from?.getArray(key, copier.resolve) ?? []),
  ];
  const [all, config] = [refs(layers, 'OCGs'), layers.getDict('D', copier.resolve)];
  const on = new Set(refs(config, 'ON'));
  const startsOff = config?.getName('BaseState', copier.resolve)?.value === 'OFF';
  const off = [...refs(config, 'OFF'), ...all.filter((layer) => startsOff && !on.has(layer))];
  const joined = (before: PdfArray | undefined, more: PdfObject[]): PdfArray =>
    new PdfArray([...(before ?? []), ...more.map((layer) => copier.copy(layer))]);
  const D = PdfDict.of({ OFF: joined(own?.getDict('D')?.getArray('OFF'), off) });
  pdf.getCatalog().set('OCProperties', PdfDict.of({ OCGs: joined(own?.getArray('OCGs'), all), D }));
}

/** Between a box from the top left of a page and the same box from its bottom left. */
export function flip(box: Box, page: Size): Box {
  return { ...box, y: page.height - box.y - box.height };
}

function withInherited(page: PdfDict, { resolve }: ObjectCopier): PdfDict {
  const whole = page.clone();
  let parent = page.getDict('Parent', resolve);
  for (let depth = 0; parent && depth < DEEPEST_PAGE_TREE; depth++) {
    for (const [key, value] of parent) if (INHERITED.includes(key.value) && !whole.has(key)) whole.set(key, value);
    parent = parent.getDict('Parent', resolve);
  }
  return whole;
}

function contentOf(page: PdfDict, copier: ObjectCopier): Uint8Array {
  const streams = listed(page.get('Contents'), copier).filter((each) => each instanceof PdfStream);
  return Buffer.concat(streams.flatMap((stream) => [stream.getDecodedData(), Buffer.from('\n')]));
}

/** A form field, a film or the like stays only as its picture. */
function looksOf(annotation: PdfDict, copier: ObjectCopier): PdfDict | null {
  const isPlain = PLAIN_ANNOTATIONS.test(subtypeOf(annotation, copier));
  if (!isPlain && !annotation.has('AP')) return null;
  const copy = copier.pick(annotation, isPlain ? [...LOOKS, 'Contents'] : LOOKS);
  copy.set('Type', PdfName.of('Annot'));
  if (!isPlain) copy.set('Subtype', PdfName.of('Stamp'));
  return copy;
}

/** From points from the bottom left of the page as displayed. */
function toUserSpace(page: PdfDict, copier: ObjectCopier): Matrix {
  const media = rectangle(page, 'MediaBox', copier) ?? boxOf({ width: 612, height: 792 });
  const crop = clip(rectangle(page, 'CropBox', copier) ?? media, media);
  const number = (key: string): number | undefined => page.getNumber(key, copier.resolve)?.value;
  const toDisplay = fromUserSpace(crop, number('Rotate') ?? 0, number('UserUnit') || 1);
  const { height } = transformBox(crop, toDisplay);
  return multiply([1, 0, 0, -1, 0, height], invert(toDisplay) as Matrix);
}

function rectangle(dict: PdfDict, key: string, copier: ObjectCopier): Box | undefined {
  const numbers = listed(dict.get(key), copier).flatMap((each) => (each instanceof PdfNumber ? each.value : []));
  return numbers.length === 4 ? boundsOfPoints([numbers]) : undefined;
}

function subtypeOf(annotation: PdfDict, { resolve }: ObjectCopier): string {
  return annotation.getName('Subtype', resolve)?.value ?? '';
}

/** The items of an array, or the one object that stands in its place. */
function listed(object: PdfObject | undefined, { resolve }: ObjectCopier): (PdfObject | null | undefined)[] {
  const direct = (each: PdfObject | undefined): PdfObject | null | undefined =>
    each?.type === 'ref' ? resolve(each) : each;
  const value = direct(object);
  return value instanceof PdfArray ? [...value].map(direct) : [value];
}
