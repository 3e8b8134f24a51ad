// Small pages in two versions that differ by one deliberate change. Fonts, sizes and positions come from the seed.
import { stream, text } from '../support/pdf.js';

export const PAGE = [180, 100];

const SHADING =
  '/Shading << /S << /ShadingType 2 /ColorSpace /DeviceRGB /Coords [0 0 180 40] /Extend [true true] ' +
  '/Function << /FunctionType 2 /Domain [0 1] /C0 [1 0.9 0.6] /C1 [0.5 0.8 1] /N 1 >> >> >>';

/** A 5 × 7 bitmap font, as TeX once wrote them. */
const BITMAPS = { three: '70881030088870', eight: '70888870888870' };
const TYPE3 = [
  '<< /Type /Font /Subtype /Type3 /FontBBox [0 0 5 7] /FontMatrix [0.1 0 0 0.1 0 0] /FirstChar 97 /LastChar 98 ' +
    '/Widths [7 7] /Encoding << /Differences [97 /three /eight] >> /CharProcs << /three 4 0 R /eight 5 0 R >> >>',
  ...Object.values(BITMAPS).map((rows) =>
    stream(`7 0 0 0 5 7 d1 5 0 0 7 0 0 cm BI /IM true /W 5 /H 7 /BPC 1 /D [1 0] /F /AHx ID ${rows}> EI`),
  ),
];

/** Objects 6 and 7: a tile of hatching, and one that is a fifth denser. */
const TILES = [3.1, 2.6].map((edge) =>
  stream(
    `0.3 w 0 0 m ${edge} ${edge} l S`,
    `/PatternType 1 /PaintType 1 /TilingType 1 /BBox [0 0 ${edge} ${edge}] /XStep ${edge} /YStep ${edge} /Resources << >>`,
  ),
);

function tools(random) {
  const between = (low, high) => Math.round((low + random() * (high - low)) * 1000) / 1000;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const [x, y, font, size] = [
    between(20, 30),
    between(40, 50),
    pick(['F1', 'F2', 'F3', 'F4', 'F5']),
    pick([5, 5, 6, 7, 9, 11]),
  ];
  const line = (words, points = size, dx = 0, dy = 0) => text(words, x + dx, y + dy, points, font);
  const rule = (style, dy = -15) => `q ${style} ${x} ${y + dy} m ${x + 120} ${y + dy} l S Q\n`;
  const hatching = (step, without = -1) => {
    const strokes = Array.from({ length: Math.ceil(160 / step) }, (_, index) =>
      index === without
        ? ''
        : `${(x - 40 + index * step).toFixed(3)} ${y - 15} m ${(x + index * step).toFixed(3)} ${y + 25} l`,
    );
    return `q ${x - 5} ${y - 15} 120 40 re W n 0.3 w 0.4 G ${strokes.join(' ')} S Q\n`;
  };
  const digits = pick([
    ['3', '8'],
    ['6', '8'],
    ['5', '6'],
    ['0', '8'],
    ['9', '8'],
    ['1', '7'],
    ['0', '9'],
  ]);
  return {
    between,
    pick,
    x,
    y,
    size,
    line,
    rule,
    hatching,
    total: (changed) => `Total 12${digits[Number(changed)]}4 EUR`,
  };
}

/** Each scene gives a function from "changed?" to content. `scans`: the change survives a 200 dpi scan. */
const SCENES = {
  digit: {
    scans: true,
    draw:
      ({ line, total }) =>
      (changed) =>
        line(total(changed)),
  },
  comma: {
    scans: true,
    draw:
      ({ line }) =>
      (changed) =>
        line(changed ? 'Sum 1,238' : 'Sum 1.238'),
  },
  semicolon: {
    scans: true,
    draw:
      ({ line }) =>
      (changed) =>
        line(changed ? 'due; May' : 'due: May'),
  },
  accent: {
    scans: true,
    draw: ({ line, pick }) => {
      const words = pick([
        ['Ren\xe9e', 'Ren\xe8e'],
        ['M\xfcller', 'Muller'],
        ['S\xe3o', 'S\xe1o'],
      ]);
      return (changed) => line(words[Number(changed)]);
    },
  },
  'stroke-of-a-character': {
    scans: true,
    // 未 and 末, which differ in which bar is the longer.
    draw:
      ({ x, y, size }) =>
      (changed) => {
        const [upper, lower] = changed ? [5, 15] : [15, 5];
        const bars = `${upper} 72 m ${100 - upper} 72 l ${lower} 50 m ${100 - lower} 50 l`;
        return `q ${size / 100} 0 0 ${size / 100} ${x} ${y} cm 7 w ${bars} 50 0 m 50 95 l 48 48 m 8 8 l 52 48 m 92 8 l S Q\n`;
      },
  },
  'grey-text': {
    draw:
      ({ line }) =>
      (changed) =>
        `${changed ? 0.15 : 0} g ${line('Payable in full')}`,
  },
  'pale-digit': {
    draw:
      ({ line, total }) =>
      (changed) =>
        `0.85 g ${line(total(changed))}`,
  },
  'digit-on-dark': {
    scans: true,
    draw:
      ({ line, total }) =>
      (changed) =>
        `0.1 0.12 0.2 rg 0 0 180 100 re f 0.9 g ${line(total(changed))}`,
  },
  'digit-on-gradient': {
    scans: true,
    draw:
      ({ line, total }) =>
      (changed) =>
        `/S sh ${line(total(changed))}`,
  },
  'digit-on-hatching': {
    draw:
      ({ line, total, hatching }) =>
      (changed) =>
        hatching(2.5) + line(total(changed)),
  },
  'bitmap-digit': {
    draw:
      ({ x, y, size }) =>
      (changed) =>
        `BT /T ${size} Tf ${x} ${y} Td (${changed ? 'abba' : 'abaa'}) Tj ET\n`,
  },
  'equal-brightness': {
    scans: true,
    draw:
      ({ line }) =>
      (changed) =>
        `${changed ? '0 0.408 0' : '0.8 0 0'} rg ${line('Overdue', 9)}`,
  },
  'pale-fill': {
    scans: true,
    draw:
      ({ x, y, line }) =>
      (changed) =>
        `${changed ? `0.965 g ${x - 3} ${y - 4} 90 16 re f 0 g ` : ''}${line('Subtotal')}`,
  },
  watermark: {
    scans: true,
    draw:
      ({ line }) =>
      (changed) =>
        `${changed ? `0.96 g ${line('COPY', 40, 0, -10)} 0 g ` : ''}${line('Terms of delivery')}`,
  },
  tick: {
    scans: true,
    draw:
      ({ x, y }) =>
      (changed) =>
        `0.5 w ${x} ${y} 6 6 re S ${changed ? `${x + 1.5} ${y + 3} m ${x + 2.6} ${y + 1.5} l ${x + 4.8} ${y + 4.8} l S` : ''}\n`,
  },
  hairline: {
    draw: ({ rule, pick }) => {
      const width = pick([0, 0.05, 0.1, 0.25]);
      return (changed) => (changed ? '' : rule(`${width} w`));
    },
  },
  'dotted-hairline': {
    draw: ({ rule, pick }) => {
      const style = pick(['0.25 w [0.25 1] 0 d', '0.3 w 1 J [0 1.5] 0 d', '0 w [0.5 0.5] 0 d', '0.25 w [0.25 5] 0 d']);
      return (changed) => (changed ? '' : rule(style));
    },
  },
  dash: {
    scans: true,
    draw:
      ({ rule }) =>
      (changed) =>
        rule(`0.5 w [${changed ? '4 1' : '3 2'}] 0 d`),
  },
  'line-width': {
    draw: ({ rule, pick }) => {
      const widths = pick([
        [0.25, 0.5],
        [0.5, 1],
        [1, 1.5],
        [1.5, 2],
        [0.1, 0.4],
      ]);
      return (changed) => rule(`${widths[Number(changed)]} w`);
    },
  },
  'moved-words': {
    scans: true,
    draw: ({ line, pick }) => {
      const [dx, dy] = pick([
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
      ]);
      return (changed) => line('Signed', undefined, changed ? dx : 0, changed ? dy : 0);
    },
  },
  'moved-rule': {
    draw:
      ({ rule }) =>
      (changed) =>
        rule('0.5 w', changed ? -14 : -15),
  },
  'denser-hatching': {
    draw: ({ hatching, pick }) => {
      const step = pick([0.8, 1.2, 2, 3]);
      return (changed) => hatching(changed ? step * 0.85 : step);
    },
  },
  'gap-in-hatching': {
    draw: ({ hatching, pick }) => {
      const step = pick([0.8, 1.2, 2]);
      return (changed) => hatching(step, changed ? 40 : -1);
    },
  },
  'denser-pattern': {
    draw:
      ({ x, y }) =>
      (changed) =>
        `/Pattern cs /${changed ? 'Dense' : 'Wide'} scn ${x} ${y - 15} 120 40 re f`,
  },
  'blemish-in-a-photo': {
    scans: true,
    draw: ({ x, y, between, pick }) => {
      const [columns, phase] = [pick([60, 120, 200]), between(0, 6)];
      const level = (at) =>
        128 +
        50 * Math.sin(phase + (at % (3 * columns)) / 37 + (at % 3)) * Math.cos(at / columns / 20) +
        between(-9, 9);
      const hex = Buffer.from(Array.from({ length: columns * (columns / 2) * 3 }, (_, at) => level(at))).toString(
        'hex',
      );
      const photo = `q 72 0 0 36 ${x} ${y - 15} cm BI /W ${columns} /H ${columns / 2} /BPC 8 /CS /RGB /F /AHx ID ${hex}> EI Q`;
      return (changed) => `${photo} ${changed ? `0.95 g ${x + 30} ${y} 1.5 1.5 re f` : ''}`;
    },
  },
  'border-of-a-table': {
    // As browsers write tables: each border is a thin fill, and the next cell's background follows it.
    draw:
      ({ x, y }) =>
      (changed) =>
        Array.from({ length: 6 }, (_, index) => {
          const left = (x + index * 20.37).toFixed(2);
          const border = changed && index === 2 ? '' : `0 g ${(left - 0.45).toFixed(2)} ${y - 15} 0.45 30 re f`;
          return `${border} 0.8 0.86 0.93 rg ${left} ${y - 15} 19.92 30 re f`;
        }).join('\n'),
  },
  'cell-of-a-mosaic': {
    draw:
      ({ x, y }) =>
      (changed) =>
        Array.from({ length: 48 }, (_, index) => {
          const [left, bottom] = [x + (index % 12) * 7.13, y - 15 + Math.floor(index / 12) * 7.13];
          const corners = `${left} ${bottom} m ${left + 7.13} ${bottom} l ${left + 7.13} ${bottom + 7.13} l ${left} ${bottom + 7.13} l h`;
          return `${0.2 + index / 100} 0.4 ${changed && index === 17 ? 0.45 : 0.3} rg ${corners} f`;
        }).join('\n'),
  },
};

/** Words that drift within the tolerance while what they touch stays: no change. */
const DRIFTS = {
  'beside-a-rule': ({ rule }) => rule('0.5 w', -2.8),
  'over-an-underline': ({ rule }) => rule('0.4 w', -0.9),
  'over-hatching': ({ hatching }) => hatching(2.5),
  'in-a-tight-cell': ({ x, y, size }) => `0.8 0.9 1 rg ${x - 1} ${y - 0.3 * size - 1} 100 ${1.1 * size + 2} re f 0 g\n`,
};

export function scenes(random) {
  return Object.entries(SCENES).map(([name, { draw, scans }]) => {
    const kit = tools(random);
    const content = draw(kit);
    return { name: `${name}-${kit.size}pt`, scans, before: page(content(false)), after: page(content(true)) };
  });
}

export function drifts(random) {
  return Object.entries(DRIFTS).map(([name, still]) => {
    const kit = tools(random);
    const words = (dx, dy) => page(still(kit) + kit.line('Paying quickly, 120.50', undefined, dx, dy));
    return { name: `drift-${name}`, before: words(0, 0), after: words(kit.between(-0.3, 0.3), kit.between(-0.3, 0.3)) };
  });
}

/** Every scene stands between two lines that never change, so that rewriting has something to disturb. */
function page(content) {
  const around = text('Order 4471, delivered in March', 20, 84.3, 8.5, 'F2') + text('Page 1 of 1', 20, 8.7, 6, 'F1');
  return {
    content: `q ${content} Q ${around}`,
    size: PAGE,
    resources: `${SHADING} /Pattern << /Wide 6 0 R /Dense 7 0 R >>`,
    fonts: '/T 3 0 R',
    objects: [...TYPE3, ...TILES],
  };
}
