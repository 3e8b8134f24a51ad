import { areaOf, boxOf, grow, overlaps, roundPoints, type Size } from '../model/box.js';
import { indexBoxes } from '../model/box-index.js';
import { hexOf } from '../model/colours.js';
import { boundsOfPoints, transform } from '../model/matrix.js';
import type { GlyphPlace, Word, WordStyle } from '../model/words.js';
import { normaliseWords } from '../text/normalise.js';
import type { DisplayItem, DisplayList, GlyphRun, Shown } from './display-list.js';

/** In ems. Kerning stays below the first; a raised or lowered character within the second. */
const GAP = { word: 0.12, across: 0.5, back: 1 };
/** A word's box, in ems from its baseline. */
const [ASCENT, DESCENT] = [0.8, 0.22];
/** Stands for a glyph without a known character. */
const UNKNOWN = '\ufffd';

interface Growing {
  text: string;
  glyphs: GlyphPlace[];
  corners: number[];
  style: WordStyle;
  run: GlyphRun;
  /** Where the pen stood after its last glyph. */
  x: number;
  y: number;
}

/** The words that a page shows in one medium, at any angle, in the order in which they are painted. */
export function wordsOfList({ items }: DisplayList, page: Size, medium: keyof Shown = 'drawn'): Word[] {
  const words: Word[] = [];
  const spoken = new Set<object>();
  let word: Growing | undefined;
  const end = (): void => {
    const box = word && boundsOfPoints([word.corners]);
    if (word && box && overlaps(grow(box, 0.01), boxOf(page)))
      words.push({ text: word.text, box, glyphs: word.glyphs, style: word.style });
    word = undefined;
  };
  for (const [item, run] of items.entries()) {
    if (run.kind !== 'glyphs' || !run.context.shown[medium]) continue;
    const [a, b, c, d] = run.matrix;
    const style = styleOf(run);
    for (const [index, glyph] of run.glyphs.entries()) {
      const [x, y] = [run.places[2 * index] as number, run.places[2 * index + 1] as number];
      const text = run.actual
        ? spoken.has(run.actual)
          ? ''
          : run.actual.text
        : glyph.text || (glyph.box ? UNKNOWN : ' ');
      if (run.actual) spoken.add(run.actual);
      // A place where the word could have been broken.
      if (text === '\u00ad' && (!glyph.box || (run.actual && !/[-\u00ad\u2010]/.test(glyph.text)))) continue;
      if (word && !continues(word, run, x, y)) end();
      if (/^\s+$/.test(text)) {
        end();
        continue;
      }
      const [wide, dx, dy] = run.font.vertical ? [1, c, d] : [glyph.advance, a, b];
      word ??= { text: '', glyphs: [], corners: [], style, run, x, y };
      word.text += text;
      word.glyphs.push({ item, index });
      word.corners.push(x - c * DESCENT, y - d * DESCENT, x + c * ASCENT, y + d * ASCENT);
      word.corners.push(
        x + a * wide - c * DESCENT,
        y + b * wide - d * DESCENT,
        x + a * wide + c * ASCENT,
        y + b * wide + d * ASCENT,
      );
      Object.assign(word, { run, x: x + dx * glyph.advance, y: y + dy * glyph.advance });
    }
  }
  end();
  return normaliseWords(words.filter(({ text }) => text !== ''));
}

/** Ties words that Poppler read to the glyphs whose middles lie in their boxes. */
export function withGlyphs(words: Word[], { items }: DisplayList): Word[] {
  const tied = words.map((word): Word & { glyphs: GlyphPlace[] } => ({ ...word, glyphs: [] }));
  const around = indexBoxes(tied, ({ box }) => box);
  for (const [item, run] of items.entries()) {
    if (run.kind !== 'glyphs' || !run.context.shown.drawn) continue;
    for (const [index, { advance }] of run.glyphs.entries()) {
      const [x = 0, y = 0] = transform([advance / 2, ASCENT / 4], run.matrix);
      const middle = {
        x: x + (run.places[2 * index] as number),
        y: y + (run.places[2 * index + 1] as number),
        width: 0,
        height: 0,
      };
      const [word] = around(grow(middle, 0.01)).sort((a, b) => areaOf(a.box) - areaOf(b.box));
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

function continues(word: Growing, run: GlyphRun, x: number, y: number): boolean {
  const [a, b, c, d] = word.run.matrix;
  const [alongX, alongY] = run.font.vertical ? [-c, -d] : [a, b];
  const [length, em] = [
    Math.hypot(alongX, alongY),
    Math.max(Math.hypot(c, d), Math.hypot(run.matrix[2], run.matrix[3])),
  ];
  const [dx, dy] = [x - word.x, y - word.y];
  const [along, across] = [(dx * alongX + dy * alongY) / length / em, (dx * alongY - dy * alongX) / length / em];
  const turned = Math.abs(a * run.matrix[1] - b * run.matrix[0]) > 0.5 * length * em;
  return !turned && along < GAP.word && along > -GAP.back && Math.abs(across) < GAP.across;
}
