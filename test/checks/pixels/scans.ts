// Seeded scans, photographs and artwork, and the changes that must show through their compression.
import { jpegStep } from '../../../src/document/pdf/damage/jpeg-quality.js';
import { makePdf, seeded, stream, text } from '../../support/pdf.js';
import { draw, pdftoppm } from './slices.js';

/** In points: whole pixels at each resolution used. */
const SIZE = [144, 72];
const FILL_PAGE = `q ${SIZE[0]} 0 0 ${SIZE[1]} 0 0 cm /Image Do Q\n`;

const faint = (content) => `q /Faint gs ${content} Q\n`;

/** The stamps lie wholly among dark text. */
export const CHANGES = {
  digit: { words: 'Total 1.288 for Ren\xe9e' },
  comma: { words: 'Total 1,268 for Ren\xe9e' },
  accent: { words: 'Total 1.268 for Ren\xe8e' },
  'faint stamp': { over: faint(text('COPY', 30, 30, 20, 'F4')) },
  'small faint stamp': { over: faint(text('PAID', 30, 32, 12, 'F1')) },
  'pale highlight': { under: '1 1 0.85 rg 20 37 40 10 re f\n' },
  'pale grey box': { over: faint('0.5 g 20 30 40 16 re f') },
  'faint line': { over: faint('0.75 w 20 36.4 m 70 36.4 l S') },
};

export const BACKDROPS = {
  white: () => () => 255,
  paper: (random) => {
    const shades = [244, 241, 232];
    let grain = 0;
    return (_x, _y, channel) => {
      if (channel === 0) grain = 8 * (random() + random() + random() - 1.5);
      return shades[channel] + grain + 3 * (random() - 0.5);
    };
  },
  photo: (random) => {
    const waves = Array.from({ length: 36 }, (_, index) => {
      const [frequency, angle] = [0.04 * 1.14 ** index, 7 * random()];
      const weights = [0, 1, 2].map(() => (16 / 1.04 ** index) * (0.5 + 0.5 * random()));
      return { across: frequency * Math.cos(angle), down: frequency * Math.sin(angle), phase: 7 * random(), weights };
    });
    return (x, y, channel) =>
      waves.reduce(
        (sum, { across, down, phase, weights }) => sum + weights[channel] * Math.sin(across * x + down * y + phase),
        [175, 165, 140][channel] + 8 * (random() - 0.5),
      );
  },
};

/** Returns a function that scans the page, with one of `CHANGES` or none. Quality 0 is without loss. */
export function scanner({ backdrop, dpi, seed, grey = false, artwork = '' }) {
  const random = seeded(seed);
  const [width, height] = SIZE.map((points) => (points * dpi) / 72);
  const [x, y, font] = [8 + random(), 39 + random(), ['F1', 'F2', 'F3'][seed % 3]];
  const shade = BACKDROPS[backdrop](random);
  const samples = Uint8ClampedArray.from({ length: width * height * 3 }, (_, at) =>
    shade(((Math.floor(at / 3) % width) * 72) / dpi, (Math.floor(at / 3 / width) * 72) / dpi, at % 3),
  );
  const pageOf = (content, data, entries) => {
    const resources = '/XObject << /Image 3 0 R >> /ExtGState << /Faint << /ca 0.1 /CA 0.1 >> >>';
    const image = stream(data, `/Subtype /Image /Width ${width} /Height ${height} /BitsPerComponent 8 ${entries}`);
    return makePdf([{ content, size: SIZE, resources }], { objects: [image] });
  };
  return (quality, { words = 'Total 1.268 for Ren\xe9e', over = '', under = '', drift = [0, 0] } = {}) => {
    const lines = ['Goods remain our own', words, 'until they are paid for', 'in full, by 30 May 2031'];
    const print = lines.map((line, index) => text(line, x, y + 11 - 11 * index, 9, font)).join('');
    const page = pageOf(`${FILL_PAGE}${under}${artwork} 0 g ${print}${over}`, samples, '/ColorSpace /DeviceRGB');
    const flags = ['-r', dpi, ...(grey ? ['-gray'] : [])];
    const data = quality
      ? pdftoppm(page, ...flags, '-jpeg', '-jpegopt', `quality=${quality}`)
      : pdftoppm(page, ...flags).subarray(-width * height * (grey ? 1 : 3));
    const entries = `/ColorSpace ${quality ? '/DeviceRGB /Filter /DCTDecode' : grey ? '/DeviceGray' : '/DeviceRGB'}`;
    const frame = draw(pageOf(`1 0 0 1 ${drift.join(' ')} cm ${FILL_PAGE}`, data, entries));
    return { ...frame, step: quality ? jpegStep(data) : 0 };
  };
}

export const ARTWORK = `0.8 0.1 0.1 rg ${text('Overdue', 80, 60, 10, 'F4')} 0.1 0.3 0.8 rg 122 8 14 40 re f
1 0.8 0 rg 10 4 60 8 re f 0 0.6 0.2 RG 0.75 w 5 58 m 40 68 l 70 60 l S 0 G\n`;
