import { areaOf, bottomOf, clip, rightOf } from '../../../model/box.js';
import { boundsOfPoints } from '../../../model/matrix.js';
import type { PageBox } from '../../../model/options.js';
import { decryptedCopy } from './decrypted-copy.js';
import { asBuffer, type Objects, PdfRef, PdfStream, type Stored, WholeReal } from './objects.js';
import { LETTER, type PagedPdf, type PdfPage } from './pages.js';

const KEYS = { trim: 'TrimBox', bleed: 'BleedBox', art: 'ArtBox' };

/**
 * The file with another of each page's boxes as its crop box, or null if that changes no page. Poppler draws only the
 * crop box or the media box, and in a copy all that reads the file agrees on where the page is.
 */
export function croppedCopy({ document, tree }: PagedPdf, box: PageBox): Buffer | null {
  const replaced = new Map<number, string>();
  for (const page of tree.pages) {
    const { cropBox } = croppedPage(document.objects, page, box);
    if (!cropBox || String(cropBox) === String(page.cropBox ?? page.mediaBox)) continue;
    replaced.set(page.objectNumber, spell(new Map(page.dict).set('CropBox', cropBox)));
  }
  return replaced.size > 0 ? decryptedCopy(document, replaced) : null;
}

/** A box that a page lacks, or that holds none of it, defaults to its crop box. */
export function croppedPage(objects: Objects, page: PdfPage, box: PageBox): PdfPage {
  if (box === 'crop') return page;
  const { mediaBox = LETTER } = page;
  const corners = box === 'media' ? mediaBox : objects.numbers(page.dict, KEYS[box]);
  const shown = corners?.length === 4 && clip(boundsOfPoints([corners]), boundsOfPoints([mediaBox]));
  return shown && areaOf(shown) > 0 ? { ...page, cropBox: [shown.x, shown.y, rightOf(shown), bottomOf(shown)] } : page;
}

function spell(value: Stored): string {
  if (value instanceof PdfRef) return `${value.number} ${value.generation} R`;
  if (value instanceof WholeReal) return value.value.toFixed(1);
  if (value instanceof Map) return `<< ${[...value].flat().map(spell).join(' ')} >>`;
  if (Array.isArray(value)) return `[${value.map(spell).join(' ')}]`;
  if (value instanceof Uint8Array) return `<${asBuffer(value).toString('hex')}>`;
  if (typeof value === 'string')
    return `/${value.replace(/\W/g, (byte) => `#${Buffer.from(byte, 'latin1').toString('hex')}`)}`;
  if (typeof value === 'number' && !Number.isInteger(value)) return value.toFixed(8);
  return value instanceof PdfStream ? 'null' : String(value);
}
