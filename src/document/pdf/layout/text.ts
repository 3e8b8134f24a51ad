import { type Box, boxFromEdges, grow } from '../../../model/box.js';
import type { GlyphRun, GlyphShape } from '../../display-list.js';
import { addAttributes, type Item, item, quoted, word } from '../../snapshot/item.js';
import { measure, measures, shapeHash, shortHash, unusual } from '../../snapshot/measures.js';
import { inReadingOrder } from '../structure/line.js';
import { turnOf } from './geometry.js';
import { contextOf, type Nested, paintsOf } from './paints.js';
import { isBlank, type Placed, type Row } from './rows.js';
import type { Sight } from './sight.js';

/** In ems. Kerning stays below it, and a squeezed space above. */
const WORD_GAP = 0.1537;
/** Where the ink of a font that is not embedded lies: across in advances, and up in ems. */
const GUESSED = { least: boxFromEdges(0.1, 0, 0.9, 0.7), most: boxFromEdges(0, -0.22, 1, 0.9) };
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
  let before: Placed | undefined;
  for (const glyph of glyphs) {
    const isApart = before && glyph.along - before.along - before.advance > WORD_GAP * glyph.em;
    if (before && isApart && !isBlank(before.shape) && !isBlank(glyph.shape)) texts.push(' ');
    texts.push(glyph.shape.text || '\ufffd');
    before = glyph;
  }
  return inReadingOrder(texts);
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
    const points = shape.placed ? shape.outline?.flat() : undefined;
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
  const whole = inkOf(run, glyphs, GUESSED.most);
  if (!whole || !sight.mayHide(context, whole)) return line;
  addAttributes(line, sight.clipsOf(context, whole, glyphs[0] as Placed));
  const boxes = glyphs.map((glyph) => inkOf(run, [glyph], GUESSED.least));
  const inked = boxes.filter((box) => box !== undefined);
  const causes = boxes.map((box) => box && sight.hides(context, box));
  for (const cause of ['clipped', 'covered'] as const) {
    const count = causes.filter((each) => each === cause).length;
    if (count === 0) continue;
    if (count === inked.length) line.attributes.set('hidden', cause);
    else line.attributes.set(cause, quoted(textOf(glyphs.filter((_, index) => causes[index] === cause))));
  }
  return line;
}

/** Undefined if the glyphs are blank. */
function inkOf({ matrix, stroke }: GlyphRun, glyphs: Placed[], guess: Box): Box | undefined {
  const [a, b, c, d] = matrix;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { shape, x, y } of glyphs) {
    let own = shape.box;
    if (!own) continue;
    if (shape.substitute !== undefined)
      own = { ...guess, x: guess.x * shape.advance, width: guess.width * shape.advance };
    const middleX = own.x + own.width / 2;
    const middleY = own.y + own.height / 2;
    const across = (Math.abs(a) * own.width + Math.abs(c) * own.height) / 2;
    const down = (Math.abs(b) * own.width + Math.abs(d) * own.height) / 2;
    left = Math.min(left, x + a * middleX + c * middleY - across);
    right = Math.max(right, x + a * middleX + c * middleY + across);
    top = Math.min(top, y + b * middleX + d * middleY - down);
    bottom = Math.max(bottom, y + b * middleX + d * middleY + down);
  }
  return left > right ? undefined : grow(boxFromEdges(left, top, right, bottom), (stroke?.width ?? 0) / 2);
}
