import { type Box, boundsOf, grow } from '../../../model/box.js';
import { transformBox } from '../../../model/matrix.js';
import type { GlyphRun, GlyphShape } from '../../display-list.js';
import { addAttributes, type Item, item, quoted, word } from '../../snapshot/item.js';
import { measure, measures, shapeHash, shortHash, unusual } from '../../snapshot/measures.js';
import { readLine } from '../structure/line.js';
import { turnOf } from './geometry.js';
import { contextOf, type Nested, paintsOf } from './paints.js';
import { isBlank, type Placed, type Row } from './rows.js';
import type { Sight } from './sight.js';

/** In ems. Kerning stays below it, and a squeezed space above. */
const WORD_GAP = 0.1537;
/** In ems: the height of capitals, for a glyph whose outline is not known. */
const CAPITALS = 0.7;
const MODES = ['fill', 'stroke', 'fill,stroke', 'invisible'];

const hashes = new WeakMap<GlyphShape, string>();

/** The line for a row of glyphs. */
export function textLine({ run, glyphs }: Row, sight: Sight, nested: Nested): Item {
  const [first, last] = [glyphs[0] as Placed, glyphs.at(-1) as Placed];
  const [a, b, c, d] = run.matrix;
  const wide = Math.hypot(a, b);
  const size = Math.abs(a * d - b * c) / (wide || 1);
  const mode = MODES[run.fill ? (run.stroke ? 2 : 0) : run.stroke ? 1 : 3] + (run.clips ? ',clip' : '');
  const line = item('text', quoted(textOf(glyphs)), {
    at: measures([first.x, first.y]),
    width: measure(last.along + last.advance - first.along),
    font: word(run.font.name),
    embedded: run.font.embedded ? undefined : 'no',
    size: measure(size),
    stretch: unusual((100 * wide) / size || 100, 100),
    ...turnOf(run.matrix),
    vertical: run.font.vertical,
    mode: mode === 'fill' ? undefined : mode,
  });
  addAttributes(line, paintsOf(run, first, nested));
  addAttributes(line, contextOf(run, first, nested));
  addAttributes(line, {
    glyphs: shortHash(glyphs.map(({ shape }) => hashOf(shape)).join('')),
    spacing: spacingOf(glyphs),
  });
  return addHidden(line, { run, glyphs }, sight);
}

function textOf(glyphs: Placed[]): string {
  const texts: string[] = [];
  for (const [index, glyph] of glyphs.entries()) {
    const before = glyphs[index - 1];
    const isApart = before && glyph.along - before.along - before.advance > WORD_GAP * glyph.em;
    if (isApart && !isBlank(before.shape) && !isBlank(glyph.shape)) texts.push(' ');
    texts.push(glyph.shape.text || '\ufffd');
  }
  const nowhere = { x: 0, y: 0 };
  return readLine([{ glyphs: texts, start: nowhere, end: nowhere, em: { x: 1, y: 0 } }]).text;
}

/** Of how far each glyph lies from where the advances of those before would put it. */
function spacingOf(glyphs: Placed[]): string | undefined {
  const offsets: number[] = [];
  let due = glyphs[0]?.along ?? 0;
  for (const { along, across, advance } of glyphs) {
    offsets.push(along - due, across);
    due += advance;
  }
  return shapeHash(offsets);
}

/** By its outline where that is known, which stays the same when a font is subset or hinted again. */
function hashOf(shape: GlyphShape): string {
  let hash = hashes.get(shape);
  if (!hash) {
    const points = shape.placed && shape.text ? shape.outline?.flat() : undefined;
    hash = points
      ? shortHash(
          '',
          Float64Array.from(points, (ems) => Math.round(ems * 2048 + 0.0137) + 0),
        )
      : shortHash(shape.id);
    hashes.set(shape, hash);
  }
  return hash;
}

/** A line that is hidden in part quotes that part. */
function addHidden(line: Item, { run, glyphs }: Row, sight: Sight): Item {
  const { context } = run;
  const [first, last] = [glyphs[0] as Placed, glyphs.at(-1) as Placed];
  const reach = 2 * Math.max(...run.matrix.map(Math.abs)) + (run.stroke?.width ?? 0);
  const ends = [first, last].map(({ x, y }) => grow({ x, y, width: 0, height: 0 }, reach));
  if (!sight.mayHide(context, boundsOf(ends))) return line;
  const boxes = glyphs.map((glyph) => inkOf(run, glyph));
  const inked = boxes.filter((box) => box !== undefined);
  if (inked.length === 0) return line;
  addAttributes(line, sight.clipsOf(context, boundsOf(inked), first));
  const causes = boxes.map((box) => box && sight.hides(context, box));
  for (const cause of ['clipped', 'covered'] as const) {
    const count = causes.filter((each) => each === cause).length;
    if (count === inked.length) line.attributes.set('hidden', cause);
    else if (count > 0)
      line.attributes.set(cause, quoted(textOf(glyphs.filter((_, index) => causes[index] === cause))));
  }
  return line;
}

function inkOf({ matrix: [a, b, c, d], stroke }: GlyphRun, { shape, x, y }: Placed): Box | undefined {
  const isGuessed = shape.substitute !== undefined;
  const box =
    shape.box && isGuessed ? { x: 0.1 * shape.advance, y: 0, width: 0.8 * shape.advance, height: CAPITALS } : shape.box;
  return box ? grow(transformBox(box, [a, b, c, d, x, y]), (stroke?.width ?? 0) / 2) : undefined;
}
