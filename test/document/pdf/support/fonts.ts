import { spawnSync } from 'node:child_process';
import { Interpreter } from '../../../../src/document/pdf/content/interpreter.js';
import { initialState } from '../../../../src/document/pdf/content/state.js';
import { readFont } from '../../../../src/document/pdf/fonts/font.js';
import { decodeStream } from '../../../../src/document/pdf/objects/streams.js';
import { IDENTITY } from '../../../../src/model/matrix.js';
import { makePdf, stream } from '../../../support/pdf.js';
import { open } from './files.js';

const SIZE = 100;
const PAGE = 400;
const PEN = 150;

/** A page that shows a string, given in hex, in a font. The font's `objects` are numbered from 4. */
export function specimen(font, hex, objects = []) {
  const content = `BT /F ${SIZE} Tf ${PEN} ${PEN} Td <${hex}> Tj ET`;
  return makePdf([{ content, size: [PAGE, PAGE], fonts: '/F 3 0 R' }], {
    objects: [`<< /Type /Font ${font} >>`, ...objects],
  });
}

/** The same with an embedded program. More `objects` are numbered from 6. */
export function embedding(
  program,
  hex,
  { key = 'FontFile2', font = '/Subtype /TrueType', cid = '', flags = 4, descriptor = '', objects = [] } = {},
) {
  const face = '/BaseFont /ABCDEF+Boxes /FontDescriptor 4 0 R';
  const info = '/CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) >>';
  const rest = cid ? `/DescendantFonts [<< ${face} ${info} ${cid} >>]` : `${face} /Widths [${'500 '.repeat(256)}]`;
  return specimen(`${font} ${rest}`, hex, [
    `<< /Flags ${flags} ${descriptor} /${key} 5 0 R >>`,
    stream(program),
    ...objects,
  ]);
}

function reader(objects) {
  return (data) => decodeStream(objects, data).data;
}

/** The font of a specimen. */
export function fontOf(pdf, onRead = (_stream) => {}) {
  const { document, tree } = open(pdf);
  const { objects } = document;
  return readFont(objects, objects.dict(objects.dict(tree.pages[0].resources, 'Font'), 'F'), (data) => {
    onRead(data);
    return reader(objects)(data);
  });
}

/** The glyphs that the first page shows. */
export function glyphsOf(pdf) {
  const { document, tree } = open(pdf);
  const { objects } = document;
  const [{ dict, resources }] = tree.pages;
  const glyphs = [];
  const read = reader(objects);
  const device = { read, advance: (glyph) => glyph.advance, text: (shown) => glyphs.push(...shown.glyphs) };
  const scope = { resources, base: IDENTITY };
  new Interpreter(objects, device).run([read(objects.stream(dict, 'Contents'))], scope, initialState(scope));
  return glyphs;
}

/** A specimen as Poppler draws it, one byte to a pixel. */
export function pixels(pdf) {
  return spawnSync('pdftoppm', ['-gray', '-r', '72', '-'], { input: pdf }).stdout.subarray(-PAGE * PAGE);
}

/** Left, bottom, right and top of what Poppler draws of a specimen, in ems from the pen. */
export function inkBounds(pdf) {
  const corners = [];
  for (const [index, value] of pixels(pdf).entries()) {
    const [x, y] = [(index % PAGE) - PEN, PAGE - PEN - Math.floor(index / PAGE)];
    if (value < 255) corners.push(x / SIZE, y / SIZE, (x + 1) / SIZE, (y - 1) / SIZE);
  }
  return bounds([corners]);
}

export function bounds(outline) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [index, value] of outline.flat().entries()) {
    box[index % 2] = Math.min(box[index % 2], value);
    box[2 + (index % 2)] = Math.max(box[2 + (index % 2)], value);
  }
  return box;
}

export function distanceTo(outline, x, y) {
  let nearest = Infinity;
  for (const line of outline) {
    for (let at = 2; at < line.length; at += 2) {
      const [x0, y0, x1, y1] = line.slice(at - 2, at + 2);
      const along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2 || 1);
      const t = Math.max(0, Math.min(1, along));
      nearest = Math.min(nearest, Math.hypot(x - x0 - t * (x1 - x0), y - y0 - t * (y1 - y0)));
    }
  }
  return nearest;
}

/** How far a point of either outline lies from the other, at most. */
export function apart(a, b) {
  const from = (one, other) =>
    one.flatMap((line) => line.map((x, at) => (at % 2 ? 0 : distanceTo(other, x, line[at + 1]))));
  return Math.max(0, ...from(a, b), ...from(b, a));
}
