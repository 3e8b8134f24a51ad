import { areaOf, boxFromEdges, boxOf, contains, grow, overlaps, roundPoints, type Size } from '../model/box.js';
import { indexBoxes } from '../model/box-index.js';
import { hexOf } from '../model/colours.js';
import type { Rows } from '../model/frames.js';
import type { GlyphPlace, Word, WordStyle } from '../model/words.js';
import { normaliseWords } from '../text/normalise.js';
import type { DisplayItem, DisplayList, GlyphRun, GlyphShape, Shown } from './display-list.js';

/** In ems. Kerning stays below the first; a raised or lowered character within the second. */
const GAP = { word: 0.12, across: 0.5, back: 1 };
/** A word's box, in ems from its baseline. */
export const ASCENT = 0.8;
export const DESCENT = 0.22;
/** Stands for a glyph without a known character. */
const UNKNOWN = '\ufffd';

interface Growing {
  text: string;
  glyphs: GlyphPlace[];
  style: WordStyle;
  run: GlyphRun;
  /** Where the pen stood after its last glyph. */
  x: number;
  y: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/**
 * The words that a page shows in one medium, at any angle, in the order in which they are painted. With `rows`, level
 * text is read only there.
 */
export function wordsOfList({ items }: DisplayList, page: Size, medium: keyof Shown = 'drawn', rows?: Rows): Word[] {
  const words: Word[] = [];
  const spoken = new Set<object>();
  const paper = grow(boxOf(page), 0.01);
  let word: Growing | undefined;
  const end = (): void => {
    if (!word) return;
    const box = boxFromEdges(word.left, word.top, word.right, word.bottom);
    if (word.text !== '' && overlaps(box, paper))
      words.push({ text: word.text, box, glyphs: word.glyphs, style: word.style });
    word = undefined;
  };
  for (const [item, run] of items.entries()) {
    if (run.kind !== 'glyphs' || !run.context.shown[medium]) continue;
    const style = styleOf(run);
    const [top, bottom] = rows && isLevel(run) ? [rows.y, rows.y + rows.height] : [-Infinity, Infinity];
    for (let index = 0; index < run.glyphs.length; index++) {
      const glyph = run.glyphs[index] as GlyphShape;
      const x = run.places[2 * index] as number;
      const y = run.places[2 * index + 1] as number;
      const text = y < top || y > bottom ? ' ' : textOf(glyph, run, spoken);
      if (text === undefined) continue;
      const isSpace = text !== '' && text.trim() === '';
      if (isSpace || (word && !continues(word, run, x, y))) end();
      if (isSpace) continue;
      word ??= { text: '', glyphs: [], style, run, x, y, left: x, top: y, right: x, bottom: y };
      word.text += text;
      word.glyphs.push({ item, index });
      extend(word, run, glyph, x, y);
    }
  }
  end();
  return normaliseWords(words);
}

export function isLevel({ matrix, font }: GlyphRun): boolean {
  return matrix[1] === 0 && !font.vertical;
}

/** Ties words that Poppler read to the glyphs whose middles lie in their boxes. */
export function withGlyphs(words: Word[], { items }: DisplayList): Word[] {
  const tied = words.map((word): Word & { glyphs: GlyphPlace[] } => ({ ...word, glyphs: [] }));
  const around = indexBoxes(tied, ({ box }) => box);
  let word: (typeof tied)[number] | undefined;
  for (const [item, run] of items.entries()) {
    if (run.kind !== 'glyphs' || !run.context.shown.drawn) continue;
    const { 0: a, 1: b, 2: c, 3: d } = run.matrix;
    for (let index = 0; index < run.glyphs.length; index++) {
      const half = (run.glyphs[index] as GlyphShape).advance / 2;
      const x = (run.places[2 * index] as number) + a * half + (c * ASCENT) / 4;
      const y = (run.places[2 * index + 1] as number) + b * half + (d * ASCENT) / 4;
      // Most glyphs lie in the word of the one before.
      if (index === 0 || !word || !contains(word.box, { x, y }))
        [word] = around(grow({ x, y, width: 0, height: 0 }, 0.01)).sort((p, q) => areaOf(p.box) - areaOf(q.box));
      if (word?.glyphs.push({ item, index }) === 1) word.style = styleOf(run);
    }
  }
  return tied;
}

/** Whether the list knows the text of a page as well as Poppler does. */
export function hasAllText({ items, gaps }: DisplayList): boolean {
  const isKnown = (item: DisplayItem): boolean =>
    item.kind === 'glyphs'
      ? item.glyphs.every(({ placed, text }) => placed && text !== '')
      : item.kind !== 'annotation' || !['Widget', 'FreeText'].includes(item.context.annotation ?? '');
  return gaps.length === 0 && items.every(isKnown);
}

function styleOf({ font, matrix: [a, b, c, d], fill, stroke }: GlyphRun): WordStyle {
  const paint = (fill ?? stroke)?.paint;
  const colour = paint?.kind === 'colour' && paint.rgb ? hexOf(paint.rgb) : '';
  return {
    font: font.name,
    size: roundPoints(Math.abs(a * d - b * c) / Math.hypot(a, b)),
    colour: paint ? colour : null,
  };
}

/** Undefined for a place where the word could have been broken. */
function textOf(glyph: GlyphShape, { actual }: GlyphRun, spoken: Set<object>): string | undefined {
  let text = glyph.text || (glyph.box ? UNKNOWN : ' ');
  if (actual) {
    text = spoken.has(actual) ? '' : actual.text;
    spoken.add(actual);
  }
  const isUnused = text === '\u00ad' && (!glyph.box || (actual && !/[-\u00ad\u2010]/.test(glyph.text)));
  return isUnused ? undefined : text;
}

function extend(word: Growing, run: GlyphRun, { advance }: GlyphShape, x: number, y: number): void {
  const { 0: a, 1: b, 2: c, 3: d } = run.matrix;
  const { vertical } = run.font;
  const wide = vertical ? 1 : advance;
  word.left = Math.min(word.left, x + Math.min(0, a * wide) + Math.min(c * ASCENT, -c * DESCENT));
  word.right = Math.max(word.right, x + Math.max(0, a * wide) + Math.max(c * ASCENT, -c * DESCENT));
  word.top = Math.min(word.top, y + Math.min(0, b * wide) + Math.min(d * ASCENT, -d * DESCENT));
  word.bottom = Math.max(word.bottom, y + Math.max(0, b * wide) + Math.max(d * ASCENT, -d * DESCENT));
  word.run = run;
  word.x = x + (vertical ? c : a) * advance;
  word.y = y + (vertical ? d : b) * advance;
}

function continues(word: Growing, run: GlyphRun, x: number, y: number): boolean {
  const { 0: a, 1: b, 2: c, 3: d } = word.run.matrix;
  const alongX = run.font.vertical ? -c : a;
  const alongY = run.font.vertical ? -d : b;
  const squaredEm = Math.max(c * c + d * d, run.matrix[2] ** 2 + run.matrix[3] ** 2);
  const unit = Math.sqrt((alongX * alongX + alongY * alongY) * squaredEm);
  const along = ((x - word.x) * alongX + (y - word.y) * alongY) / unit;
  const across = ((x - word.x) * alongY - (y - word.y) * alongX) / unit;
  const turned = Math.abs(a * run.matrix[1] - b * run.matrix[0]) > 0.5 * unit;
  return !turned && along < GAP.word && along > -GAP.back && Math.abs(across) < GAP.across;
}
