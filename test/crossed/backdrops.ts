// What an item is drawn on. Each backdrop has an ink that stands out from it, and another that stands out from both.
import { execFileSync } from 'node:child_process';
import { makePdf, stream, text } from '../support/pdf.js';

export const PAGE = [160, 100];

/** Backdrops run over the page's edge, so that a rewrite's drift uncovers no paper. */
const COVER = '168 0 0 108 -4 -4 cm';
const ON_LIGHT = { ink: [0.1, 0.1, 0.2], otherInk: [0.85, 0.1, 0.1] };

export const BACKDROPS = {
  white: { ...ON_LIGHT, draw: () => '' },
  dark: { ink: [0.85, 0.85, 0.8], otherInk: [1, 0.45, 0.1], draw: () => `0.1 0.15 0.35 rg ${COVER} 0 0 1 1 re f` },
  gradient: { ...ON_LIGHT, draw: (use) => `${COVER} ${use('Shading', shading([1, 0.85, 0.6], [0.5, 0.75, 1]))} sh` },
  hatching: {
    ...ON_LIGHT,
    draw: () =>
      `0.55 G 0.3 w ${Array.from({ length: 80 }, (_, at) => `${3.5 * at - 112} -4 m ${3.5 * at - 4} 104 l`).join(' ')} S`,
  },
  photo: { ...ON_LIGHT, draw: (use) => `${COVER} ${use('XObject', picture(252, 162, landscape))} Do` },
  scan: { ...ON_LIGHT, draw: (use) => `${COVER} ${use('XObject', scan())} Do` },
};

/** From one colour at x = 0 to another at x = 1. */
export function shading(from, to) {
  const ramp = `/FunctionType 2 /Domain [0 1] /C0 [${from.join(' ')}] /C1 [${to.join(' ')}] /N 1`;
  return `<< /ShadingType 2 /ColorSpace /DeviceRGB /Coords [0 0 1 0] /Extend [true true] /Function << ${ramp} >> >>`;
}

/** A lossless image. `colourAt` takes a pixel's column and row. */
export function picture(width, height, colourAt) {
  const pixels = Array.from({ length: width * height }, (_, at) => colourAt(at % width, Math.floor(at / width)));
  return image(
    Uint8Array.from(pixels.flat(), (share) => Math.round(255 * share)),
    width,
    height,
  );
}

function image(data, width, height, filter = '') {
  return stream(
    data,
    `/Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceRGB /BitsPerComponent 8 ${filter}`,
  );
}

/** Soft hills of colour with a fine grain. */
function landscape(x, y) {
  const grain = 0.04 * Math.sin(x * x * 0.37 + y * y * 0.53 + x * y);
  return [0, 1, 2].map(
    (channel) => 0.68 + grain + 0.2 * Math.sin(x / (17 + 6 * channel) + channel) * Math.cos(y / (23 - 5 * channel)),
  );
}

/** Faded typing on yellowed paper, as a JPEG of 200 dpi. */
function scan() {
  const lines = Array.from({ length: 7 }, (_, at) =>
    text(`${at + 1}. Goods received in good order`, 10, 92 - 13 * at, 9, 'F2'),
  );
  const input = makePdf([{ content: `0.96 0.94 0.88 rg 0 0 171 108 re f 0.5 g ${lines.join('')}`, size: [171, 108] }]);
  const jpeg = execFileSync(
    'pdftoppm',
    ['-r', '200', '-W', '475', '-H', '300', '-jpeg', '-jpegopt', 'quality=75', '-'],
    { input },
  );
  return image(jpeg, 475, 300, '/Filter /DCTDecode');
}
