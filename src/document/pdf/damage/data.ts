import { tableDirectory } from '../fonts/programs/sfnt.js';
import { type Objects, PdfStream, type Stored } from '../objects/objects.js';
import { type Decoded, decodeStream, predictorRow } from '../objects/streams.js';
import { isJbig2CutShort } from './jbig2.js';
import { isJpegCutShort } from './jpeg.js';

const CUT_SHORT = 'is cut short';
const TABLE_PADDING = 3;
const FAULTS: Partial<Record<NonNullable<Decoded['fault']>, string>> = {
  'cut-short': CUT_SHORT,
  corrupt: 'has corrupt data',
  'wrong-checksum': 'has corrupt data',
};
const COMPONENTS = new Map(Object.entries({ DeviceRGB: 3, RGB: 3, CalRGB: 3, Lab: 3, DeviceCMYK: 4, CMYK: 4 }));

/** Each function here gives the end of a sentence on what is wrong with a stream, or undefined. */
export function describeFault({ fault }: Decoded): string | undefined {
  return fault && FAULTS[fault];
}

export function fontFault(objects: Objects, stream: PdfStream): string | undefined {
  const { data, fault, remaining } = decodeStream(objects, stream);
  // Some writers give whole fonts a wrong checksum.
  if (fault === 'corrupt' || fault === 'cut-short') return FAULTS[fault];
  if (fault === 'unread' || remaining.length > 0) return undefined;
  const outlines = tableDirectory(data).find(({ tag }) => tag === 'glyf');
  return outlines && outlines.end > data.length + TABLE_PADDING ? CUT_SHORT : undefined;
}

export function imageFault(objects: Objects, image: PdfStream): string | undefined {
  const decoded = decodeStream(objects, image, 'Predictor');
  const { data, fault, remaining } = decoded;
  if (fault === 'unread' || fault === 'corrupt' || fault === 'wrong-checksum') return describeFault(decoded);
  if (data.length === 0) return 'has no data';
  const either = (long: string, short: string): Stored | undefined => image.dict.get(long) ?? image.dict.get(short);
  const number = (long: string, short: string): number => Math.trunc(Number(objects.resolve(either(long, short))));
  const rows = number('Height', 'H');
  const [filter, ...more] = remaining;
  if (filter?.name === 'DCTDecode') return isJpegCutShort(data, rows, number('Width', 'W')) ? CUT_SHORT : undefined;
  if (filter?.name === 'JBIG2Decode') return isJbig2CutShort(data) ? CUT_SHORT : undefined;
  if (more.length > 0 || (filter && filter.name !== 'Predictor')) return describeFault(decoded);

  const isStencil = objects.resolve(either('ImageMask', 'IM')) === true;
  const bits = isStencil ? 1 : number('BitsPerComponent', 'BPC') * components(objects, either('ColorSpace', 'CS'));
  const needed = Math.ceil((number('Width', 'W') * bits) / 8) * rows;
  const row = filter && predictorRow(objects, filter);
  const tags = row?.tagged ? Math.ceil(data.length / (row.bytes + 1)) : 0;
  return data.length - tags < needed ? CUT_SHORT : undefined;
}

/** One, the fewest possible, where the colour space does not say. */
function components(objects: Objects, stored: Stored | undefined): number {
  const space = objects.resolve(stored);
  const [family, detail] = (Array.isArray(space) ? space : [space]).map((item) => objects.resolve(item));
  if (family === 'ICCBased' && detail instanceof PdfStream) return objects.integer(detail, 'N') ?? 1;
  if (family === 'DeviceN' && Array.isArray(detail)) return detail.length;
  return COMPONENTS.get(String(family)) ?? 1;
}
