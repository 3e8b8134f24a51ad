import type { DisplayItem, GlyphRun, GlyphShape } from '../../document/display-list.js';
import { type Box, boundsOf, grow, type Point, translate } from '../../model/box.js';
import { boundsOfPoints, scaleOf, transform, transformBox } from '../../model/matrix.js';
import { type GlyphPlace, glyphPlaces, type Word } from '../../model/words.js';
import { rotation } from '../geometry.js';

/** The share of an em that lies above the baseline. */
export const ASCENT = 0.8;
/** Points by which drawing may spread a glyph beyond its box. */
export const SPREAD = 0.75;
/** Above this size in points, much else can lie between the glyphs of a word. */
const LARGE = 20;

/** A glyph of a display list, and its origin. */
export interface Glyph extends Point {
  place: GlyphPlace;
  run: GlyphRun;
  shape: GlyphShape;
}

/** None unless the list knows where all of them lie. */
export function glyphsOf(word: Word, items: DisplayItem[] | undefined): Glyph[] {
  if (!items) return [];
  const glyphs = glyphPlaces(word).map((place): Glyph => {
    const run = items[place.item] as GlyphRun;
    const [x, y] = [run.places[2 * place.index] as number, run.places[2 * place.index + 1] as number];
    return { place, run, shape: run.glyphs[place.index] as GlyphShape, x, y };
  });
  const middle = glyphs[glyphs.length >> 1];
  if (!middle || glyphs.some(({ shape }) => !shape.placed)) return [];
  // The box of a word that Poppler read may also hold spaces, and glyphs of a watermark.
  return glyphs.filter(
    ({ run, shape }) =>
      (shape.box || shape.text.trim()) && (run === middle.run || angleOf(run) === angleOf(middle.run)),
  );
}

/** The direction of writing, in degrees clockwise from 0 to 360. */
export function angleOf({ matrix: [a, b, c, d], font }: GlyphRun): number {
  const radians = font.vertical ? Math.atan2(-d, -c) : Math.atan2(b, a);
  return ((Math.round((radians * 1800) / Math.PI) + 3600) % 3600) / 10;
}

/** The room that glyphs take on their line, upright: their advances by an em. */
export function roomOf(glyphs: Glyph[], angle: number): Box {
  const ends: number[] = [];
  let em = 0;
  for (const { run, shape, x, y } of glyphs) {
    const [a, b, c, d] = run.matrix;
    const [dx, dy] = run.font.vertical ? [c, d] : [a, b];
    ends.push(x, y, x + dx * shape.advance, y + dy * shape.advance);
    em = Math.max(em, Math.abs(a * d - b * c) / (Math.hypot(a, b) || 1));
  }
  const { x, y, width, height } = boundsOfPoints([angle === 0 ? ends : transform(ends, rotation(-angle))]);
  return { x, y: y + height - ASCENT * em, width, height: em };
}

/** Boxes on the page that hold all the pixels of these glyphs. */
export function inkOf(glyphs: Glyph[]): Box[] {
  const boxes = glyphs.flatMap(({ run: { matrix, fill, stroke }, shape, x, y }) =>
    shape.box && (fill || stroke)
      ? grow(translate(transformBox(shape.box, matrix), { x, y }), SPREAD + (stroke?.width ?? 0))
      : [],
  );
  const isCompact = glyphs.every(({ run }) => angleOf(run) % 90 === 0 && scaleOf(run.matrix) <= LARGE);
  return isCompact && boxes.length > 0 ? [boundsOf(boxes)] : boxes;
}
