import { DIRECT, type PdfDict, PdfStream } from '../objects/objects.js';
import { Syntax } from '../objects/syntax.js';

const AFTER_IMAGE = /^([\0\t\n\f\r ](?:[\t\n\f\r -~]|\0(?!\0))*)?($|\(|\bID\s)/;
const LOOK_AHEAD = 12;
const COMPONENTS: Record<string, number> = { RGB: 3, DeviceRGB: 3, CMYK: 4, DeviceCMYK: 4 };

/** An image's entries lie from `start`, its data from `imageStart`, and its `EI` ends at `end`. */
export function readInlineImage({
  data,
  start,
  imageStart,
  end,
}: {
  data: Buffer;
  start: number;
  imageStart: number;
  end: number;
}): PdfStream {
  // A copy, so that the whole content is not kept.
  const bytes = Buffer.from(data.subarray(imageStart, end - 'EI'.length));
  return new PdfStream(entriesOf(data, start, imageStart), () => bytes);
}

/** Where its `EI` stands, or -1. Data may hold one by chance, so it is the one after all samples, or that content follows. */
export function endOfImage(data: Buffer, start: number, imageStart: number): number {
  const afterSamples = imageStart + sampleBytes(entriesOf(data, start, imageStart));
  const gap =
    afterSamples > imageStart && /^\s*(?=EI\b)/.exec(data.toString('latin1', afterSamples, afterSamples + LOOK_AHEAD));
  if (gap) return afterSamples + gap[0].length;
  let at = data.indexOf('EI', imageStart);
  while (at >= 0 && !AFTER_IMAGE.test(data.toString('latin1', at + 2, at + 2 + LOOK_AHEAD)))
    at = data.indexOf('EI', at + 2);
  return at;
}

function entriesOf(data: Buffer, start: number, imageStart: number): PdfDict {
  return new Syntax(data.subarray(start, imageStart)).dict('ID');
}

/** Zero if they are encoded. */
function sampleBytes(image: PdfDict): number {
  const number = (short: string, long: string): number =>
    DIRECT.integer(image, short) ?? DIRECT.integer(image, long) ?? 1;
  if (image.has('F') || image.has('Filter')) return 0;
  const components = COMPONENTS[DIRECT.name(image, 'CS') ?? DIRECT.name(image, 'ColorSpace') ?? ''] ?? 1;
  return Math.ceil((number('W', 'Width') * number('BPC', 'BitsPerComponent') * components) / 8) * number('H', 'Height');
}
