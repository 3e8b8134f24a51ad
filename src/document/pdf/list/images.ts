import type { ImageItem } from '../../display-list.js';
import type { Scope, State } from '../content/state.js';
import { jpegStep } from '../damage/jpeg-quality.js';
import type { Objects, PdfStream, PdfValue } from '../objects/objects.js';
import { decodeStream, filtersOf } from '../objects/streams.js';
import type { Styles, Surroundings } from './styles.js';

const losses = new WeakMap<PdfStream, number>();

export function imageItem(
  styles: Styles,
  image: PdfStream,
  scope: Scope,
  state: State,
  around: Surroundings,
): ImageItem {
  const { objects } = styles;
  const either = (long: string, short: string): PdfValue => objects.get(image, long) ?? objects.get(image, short);
  const isStencil = either('ImageMask', 'IM') === true;
  return {
    kind: 'image',
    context: styles.context(state, around),
    id: styles.identify(image, scope),
    matrix: state.ctm,
    pixels: { width: Number(either('Width', 'W')) || 0, height: Number(either('Height', 'H')) || 0 },
    space: styles.colours.named(either('ColorSpace', 'CS'), scope),
    lossy: lossOf(objects, image),
    masked: isStencil || ['SMask', 'Mask', 'SMaskInData'].some((key) => objects.get(image, key)),
    opacity: state.fillOpacity * around.opacity,
    fill: isStencil ? styles.fill(state, around) : undefined,
  };
}

function lossOf(objects: Objects, image: PdfStream): number | undefined {
  const codec = filtersOf(objects, image).at(-1)?.name;
  if (codec !== 'DCTDecode') return codec === 'JPXDecode' ? 0 : undefined;
  if (!losses.has(image)) losses.set(image, jpegStep(decodeStream(objects, image).data));
  return losses.get(image);
}
