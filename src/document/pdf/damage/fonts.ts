import type { PageFonts } from '../../document.js';
import { decodeName, type Objects, type Stored } from '../objects/objects.js';
import type { PdfPage } from '../objects/pages.js';

const FONT_FILES = ['FontFile', 'FontFile2', 'FontFile3'];
/** Poppler may draw these afresh, with fonts that no content names. */
const DRAWN_BY_VIEWER = ['Widget', 'FreeText'];

/** What the fonts that a page uses may hide in its drawing. */
export function describeFonts(objects: Objects, page: PdfPage, fonts: Stored[]): PageFonts {
  const isType3 = (font: Stored): boolean => objects.name(font, 'Subtype') === 'Type3';
  const isEmbedded = (font: Stored): boolean => {
    const descriptor = objects.dict(faceOf(objects, font), 'FontDescriptor');
    return isType3(font) || FONT_FILES.some((key) => objects.stream(descriptor, key));
  };
  return {
    substituted: fonts
      .filter((font) => !isEmbedded(font))
      .map((font) => decodeName(objects.name(font, 'BaseFont') ?? '')),
    complete: !objects
      .list(page.dict, 'Annots')
      .some((note) => DRAWN_BY_VIEWER.includes(objects.name(note, 'Subtype') ?? '')),
    borrowsResources: fonts.some((font) => isType3(font) && !objects.dict(font, 'Resources')),
  };
}

/** The part of a font that has its descriptor. */
export function faceOf(objects: Objects, font: Stored | undefined): Stored | undefined {
  return objects.array(font, 'DescendantFonts')?.[0] ?? font;
}

export function fontFilesOf(objects: Objects, descriptor: Stored | undefined): (Stored | undefined)[] {
  return FONT_FILES.map((key) => objects.entries(descriptor)?.get(key));
}
