import { readFile, stat } from 'node:fs/promises';
import { PDF } from '@libpdf/core';
import { boxOf, type Size, toPoints } from '../../model/box.js';
import { IDENTITY } from '../../model/matrix.js';
import { readImage } from '../images.js';
import { ObjectCopier } from './copy-objects.js';
import { type Copy, faithfulCopies } from './faithful.js';
import { addLayers, addOwnPage, flip, type OwnPage, type Sheet } from './own-page.js';
import { embedPng } from './png-image.js';

/** A page to show: its picture as it was compared, and the PDF that it is in, if that is at hand. */
export interface Shown {
  picture: string;
  dpi: number;
  /** In points. */
  size: Size;
  source: string | undefined;
  page: number;
}

/** Adds each page as itself if Poppler draws the copy as it drew the page, and otherwise as its picture. */
export async function addSheets(pdf: PDF, pages: Shown[]): Promise<Sheet[]> {
  const trial = PDF.create();
  const addTrial = pageCopier(trial);
  const copies: (Copy & { shown: Shown })[] = [];
  for (const shown of pages) {
    const copy = await addTrial(shown);
    if (copy) copies.push({ ...shown, ...copy, shown });
  }
  const faithful = new Set((await faithfulCopies(trial, copies)).map(({ shown }) => shown));
  const addCopy = pageCopier(pdf);
  const sheets: Sheet[] = [];
  for (const shown of pages)
    sheets.push((faithful.has(shown) && (await addCopy(shown))) || (await addPicture(pdf, shown)));
  return sheets;
}

async function addPicture(pdf: PDF, { picture, dpi, size }: Shown): Promise<Sheet> {
  const page = pdf.addPage(size);
  const image = embedPng(pdf, await readImage(picture));
  page.drawImage(image, flip(toPoints(boxOf(image), dpi), size));
  return { page, toPage: IDENTITY };
}

/** A file that cannot be read, or that forbids copying its text, gives null. */
function pageCopier(pdf: PDF): (shown: Shown) => Promise<OwnPage | null> {
  const copiers = new Map<string, Promise<ObjectCopier | null>>();
  const open = async (path: string): Promise<ObjectCopier | null> => {
    if (!(await stat(path)).isFile()) return null;
    const source = await PDF.load(await readFile(path));
    if (source.isEncrypted && !(source.isAuthenticated && source.getPermissions().copy)) return null;
    const copier = new ObjectCopier(source, pdf);
    addLayers(pdf, copier);
    return copier;
  };
  return async ({ source, page }) => {
    if (source === undefined) return null;
    if (!copiers.has(source)) copiers.set(source, open(source));
    try {
      const copier = await copiers.get(source);
      return copier ? addOwnPage(pdf, copier, page) : null;
    } catch {
      return null;
    }
  };
}
