// The kinds of item, and the changes of each. A change is the values that it replaces and the region kinds that name it.
import { stream, text } from '../support/pdf.js';
import { picture, shading } from './backdrops.js';

/** Every item lies about in this box, from its own origin. */
const [WIDTH, HEIGHT] = [80, 30];

export const USUAL = {
  present: true,
  opacity: 1,
  blend: 'Normal',
  underBar: false,
  right: 0,
  up: 0,
  grown: 0,
  wider: 0,
  dash: '',
  cap: 0,
  join: 0,
  font: 'F1',
  edited: false,
};

const rgb = (ink) => ink.join(' ');
/** Towards mid-grey, by a share of the way. */
const dulled = (ink, share) => ink.map((level) => Number((level + (0.5 - level) * share).toFixed(3)));

const ANY = {
  removed: { causes: ['removed'], after: { present: false } },
  added: { causes: ['added'], before: { present: false } },
  colour: { causes: ['colour'], after: ({ otherInk }) => ({ ink: otherInk }) },
  opacity: { causes: ['colour'], after: { opacity: 0.6 } },
  right: { causes: ['moved'], after: { right: 1 } },
  up: { causes: ['moved'], after: { up: 1 } },
};
/** For items with enough ink that a slight change of it shows. */
const SOLID = {
  ...ANY,
  shade: { causes: ['colour'], after: ({ ink }) => ({ ink: dulled(ink, 0.17) }) },
  'faintly-added': { causes: ['added'], before: { present: false }, after: { opacity: 0.1 } },
  blend: { causes: ['colour'], after: { blend: 'Difference' } },
  // No kind is meant for the order of painting, so none is asked for.
  order: { causes: [], after: { underBar: true } },
};
const LINE = {
  size: { causes: ['shape', 'line'], after: { grown: 2 } },
  width: { causes: ['line'], after: { wider: 0.25 } },
  dash: { causes: ['line'], after: { dash: '4 2' } },
};
const size = (...causes) => ({ size: { causes, after: { grown: 1 } } });
const content = (...causes) => ({ content: { causes, after: { edited: true } } });

const zigzag =
  (width) =>
  ({ ink, wider, dash, cap, join, grown, edited }) =>
    `${rgb(ink)} RG ${width + wider} w [${dash}] 0 d ${cap} J ${join} j ` +
    `0 2 m 20 28 l 35 ${edited ? 5 : 2} l 50 28 l 50 10 l ${WIDTH + grown} 10 l S`;

/** `draw` gives content. It calls `use(category, object)` for the name of a resource. */
export const ITEMS = {
  text: {
    draw: ({ ink, font, grown, edited }) =>
      `${rgb(ink)} rg ${text(`Total 12${edited ? 8 : 3}4 EUR`, 0, 11, 11 + grown, font)}`,
    changes: {
      ...SOLID,
      ...size('font size'),
      ...content('text changed'),
      font: { causes: ['font'], after: { font: 'F2' } },
      weight: { causes: ['font'], after: { font: 'F4' } },
    },
  },
  stroke: {
    draw: zigzag(2.5),
    changes: {
      ...SOLID,
      ...LINE,
      ...content('shape'),
      cap: { causes: ['line'], after: { cap: 2 } },
      join: { causes: ['line'], after: { join: 2 } },
    },
  },
  hairline: { draw: zigzag(0.2), changes: { ...ANY, ...LINE, ...content('shape') } },
  // Many writers draw a line as a thin filled rectangle.
  rule: {
    draw: ({ ink, grown, wider }) => `${rgb(ink)} rg 0 ${15 - wider / 2} ${WIDTH + grown} ${0.75 + wider} re f`,
    changes: { ...ANY, size: LINE.size, width: LINE.width },
  },
  fill: {
    draw: ({ ink, grown, edited }) =>
      `${rgb(ink)} rg 0 0 m ${WIDTH + grown} 0 l ${WIDTH + grown} ${HEIGHT} l ${edited ? 13 : 10} ${HEIGHT} l f`,
    changes: { ...SOLID, ...size('shape'), ...content('shape') },
  },
  gradient: {
    draw: ({ ink, grown, edited }, use) => {
      const ends = [ink, [0.1, 0.55, 0.35]];
      const name = use('Shading', shading(...(edited ? ends.toReversed() : ends)));
      return `${WIDTH + grown} 0 0 ${HEIGHT} 0 0 cm 0 0 1 1 re W n ${name} sh`;
    },
    changes: { ...SOLID, ...size('shape'), ...content('colour', 'shape') },
  },
  pattern: {
    draw: ({ ink, grown, edited, origin }, use) => {
      // A pattern is fixed to the page, so its own matrix has to move it with its shape.
      const tiling = `/PatternType 1 /PaintType 1 /TilingType 1 /BBox [0 0 6 6] /XStep 6 /YStep 6 /Resources << >> /Matrix [1 0 0 1 ${origin.join(' ')}]`;
      const tile = stream(`${rgb(ink)} rg 1 1 4 ${edited ? 2.5 : 4} re f`, tiling);
      return `/Pattern cs ${use('Pattern', tile)} scn 0 0 ${WIDTH + grown} ${HEIGHT} re f`;
    },
    changes: { ...SOLID, ...size('shape'), ...content('shape', 'colour') },
  },
  image: {
    draw: ({ ink, grown, edited }, use) => {
      const isMark = (x, y) => (x % 20 < 8 && y > 15 && y < 45) || (edited && x > 130 && x < 137 && y > 4 && y < 11);
      const name = use(
        'XObject',
        picture(160, 60, (x, y) => (isMark(x, y) ? [0.3, 0.7, 0.5] : ink)),
      );
      return `${WIDTH + grown} 0 0 ${HEIGHT} 0 0 cm ${name} Do`;
    },
    changes: {
      ...SOLID,
      colour: { ...SOLID.colour, causes: ['image'] },
      shade: { ...SOLID.shade, causes: ['image'] },
      ...size('image'),
      ...content('image'),
    },
  },
  annotation: {
    isAnnotation: true,
    draw: ({ ink, grown, wider, dash, edited }) =>
      `${rgb(ink)} rg ${rgb(ink)} RG ${1.5 + wider} w [${dash}] 0 d 0 0 ${WIDTH + grown} ${HEIGHT} re S ` +
      text(`PAID 1${edited ? 8 : 3} May`, 5, 11, 11, 'F4'),
    changes: { ...SOLID, ...LINE, ...content('text changed') },
  },
};
