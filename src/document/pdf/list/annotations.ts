import type { Box } from '../../../model/box.js';
import { boundsOfPoints, type Matrix, multiply, toMatrix, transformBox } from '../../../model/matrix.js';
import type { Field } from '../../display-list.js';
import { initialState, type Scope } from '../content/state.js';
import { digest } from '../objects/digest.js';
import type { ParsedPdf } from '../objects/file.js';
import { decodeName, decodeText, type Objects, type PdfDict, PdfStream, type Stored } from '../objects/objects.js';
import type { PdfPage } from '../objects/pages.js';
import { decodeStream } from '../objects/streams.js';
import type { Recorder } from './recorder.js';
import { ON_PAGE } from './styles.js';

const [HIDDEN, PRINT, NO_ZOOM, NO_ROTATE, NO_VIEW] = [0x02, 0x04, 0x08, 0x10, 0x20];
/** Without an appearance, viewers make one up for these, and Poppler does not. */
const UNDRAWN = ['Redact', 'Caret'];
const SHAPING = `Subtype C IC CA Border BS BE RD QuadPoints L LE Vertices InkList Name Sy OverlayText DA Q MK AS`.split(
  ' ',
);
const INHERITED = ['FT', 'V', 'DA', 'Q', 'Ff', 'Opt', 'MaxLen'];
const MOST_FIELD_DEPTH = 64;

/** Adds a page's annotations to the recorder's list, and returns the values of its fields. */
export function recordAnnotations(
  recorder: Recorder,
  { objects, catalog }: ParsedPdf,
  page: PdfPage,
  scope: Scope,
  describe: (stored: Stored | undefined) => string,
): Field[] {
  const { sheet } = recorder;
  const regenerates = objects.get(objects.dict(catalog, 'AcroForm'), 'NeedAppearances') === true;
  return (objects.array(page.dict, 'Annots') ?? []).flatMap((stored) => {
    const [annotation, rect] = [objects.entries(stored), objects.numbers(stored, 'Rect')];
    if (!annotation || rect?.length !== 4) return [];
    const [subtype, flags] = [objects.name(annotation, 'Subtype') ?? '', objects.integer(annotation, 'F') ?? 0];
    const states = objects.dict(objects.dict(annotation, 'AP'), 'N');
    const entry = states
      ? states.get(objects.name(annotation, 'AS') ?? 'Off')
      : objects.dict(annotation, 'AP')?.get('N');
    const appearance = objects.resolve(entry);
    const hasAppearance = appearance instanceof PdfStream;
    // A pop-up shows only while its parent is opened.
    if (flags & HIDDEN || (subtype === 'Popup' && objects.dict(annotation, 'Parent'))) return [];

    const screen = !(flags & NO_VIEW);
    const shown = {
      drawn: screen && (hasAppearance || !UNDRAWN.includes(subtype)),
      screen,
      print: (flags & PRINT) !== 0,
    };
    sheet.around = { ...ON_PAGE, shown, annotation: subtype };
    sheet.around = recorder.inLayer(annotation.get('OC'));
    const place = boundsOfPoints([rect]);
    const box = transformBox(place, scope.base);
    const field = subtype === 'Widget' ? fieldChain(objects, annotation) : [];
    const inherited = (key: string): Stored | undefined => field.find((each) => each.has(key))?.get(key);
    const isMadeUp =
      subtype === 'Link' ? hasBorder(objects, annotation) : !hasAppearance || (subtype === 'Widget' && regenerates);
    if (isMadeUp || flags & (NO_ZOOM | NO_ROTATE) || (states && !annotation.has('AS'))) {
      const parts = [
        ...SHAPING.map((key) => annotation.get(key)),
        ...INHERITED.map(inherited),
        subtype === 'FreeText' ? annotation.get('Contents') : null,
      ];
      const { opacity: _, ...context } = sheet.around;
      const reach = transformBox(boundsOfPoints([rect, ...pointsOf(objects, annotation)]), scope.base);
      sheet.items.push({ kind: 'annotation', context, id: digest(parts.map(describe).join()), box: reach });
    }
    const subject = 'The appearance of an annotation';
    if (!hasAppearance) recorder.check(entry, subject);
    else {
      const state = { ...initialState(scope), ctm: multiply(fitted(objects, appearance, place), scope.base) };
      recorder.form(
        { entry, name: undefined, scope },
        state,
        () => recorder.interpreter.runForm(appearance, scope, state),
        subject,
      );
    }
    if (field.length === 0) return [];
    const name = field
      .flatMap((each) => objects.text(each, 'T') ?? [])
      .reverse()
      .join('.');
    return { name, value: spellValue(objects, inherited('V')), box };
  });
}

/** Maps an appearance's box, as its own matrix turns it, onto the annotation's rectangle. */
function fitted(objects: Objects, appearance: PdfStream, place: Box): Matrix {
  const from = transformBox(
    boundsOfPoints([objects.numbers(appearance, 'BBox') ?? []]),
    toMatrix(objects.numbers(appearance, 'Matrix')),
  );
  const [across, down] = [from.width ? place.width / from.width : 1, from.height ? place.height / from.height : 1];
  return [across, 0, 0, down, place.x - from.x * across, place.y - from.y * down];
}

/** A look that is made up follows these, even outside the annotation's rectangle. */
function pointsOf(objects: Objects, annotation: PdfDict): number[][] {
  const lists = ['L', 'Vertices', 'QuadPoints'].map((key) => annotation.get(key));
  return [...lists, ...objects.list(annotation, 'InkList')]
    .map((list) => objects.resolve(list))
    .filter((list) => Array.isArray(list))
    .map((list) => list.map((value) => Number(objects.resolve(value))));
}

function hasBorder(objects: Objects, link: PdfDict): boolean {
  const style = objects.dict(link, 'BS');
  const width = style ? objects.number(style, 'W') : objects.resolve(objects.array(link, 'Border')?.[2]);
  return width !== 0;
}

/** The widget, and the fields above it. */
function fieldChain(objects: Objects, widget: PdfDict): PdfDict[] {
  const chain = [widget];
  for (
    let parent = objects.dict(widget, 'Parent');
    parent && chain.length < MOST_FIELD_DEPTH;
    parent = objects.dict(parent, 'Parent')
  )
    chain.push(parent);
  return chain;
}

/** Empty for a box that is not ticked, and for a signature. */
function spellValue(objects: Objects, stored: Stored | undefined): string {
  const value = objects.resolve(stored);
  if (Array.isArray(value))
    return value.map((item) => (Array.isArray(objects.resolve(item)) ? '' : spellValue(objects, item))).join(', ');
  if (typeof value === 'string') return value === 'Off' ? '' : decodeName(value);
  if (value instanceof PdfStream) return decodeText(decodeStream(objects, value).data);
  return value instanceof Uint8Array ? decodeText(value) : typeof value === 'number' ? String(value) : '';
}
