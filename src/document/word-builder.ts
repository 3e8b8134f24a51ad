import { type Box, boxFromEdges, overlaps, roundPoints } from '../model/box.js';
import { hexOf } from '../model/colours.js';
import { addGlyph, type GlyphSpan, type Word, type WordStyle } from '../model/words.js';
import type { GlyphRun, GlyphShape } from './display-list.js';

/** In ems. Kerning stays below the first; a raised or lowered character within the second. */
const GAP = { word: 0.12, across: 0.5, back: 1 };
/** A word's box, in ems from its baseline. */
export const ASCENT = 0.8;
export const DESCENT = 0.22;
/** Stands for a glyph without a known character. */
const UNKNOWN = '\ufffd';

/** Gathers glyphs into words, in the order in which they are painted. */
export class WordBuilder {
  readonly words: Word[] = [];
  private readonly spoken = new Set<object>();
  // The word that is growing. Its numbers are fields, since a page has thousands of glyphs.
  private text = '';
  private spans: GlyphSpan[] = [];
  private style: WordStyle | undefined = undefined;
  private run: GlyphRun | undefined = undefined;
  private penX = Number.NaN;
  private penY = Number.NaN;
  private left = Infinity;
  private top = Infinity;
  private right = -Infinity;
  private bottom = -Infinity;

  /** Words that lie off the `paper` are left out. */
  constructor(private readonly paper: Box) {}

  /** Takes the glyphs of a run whose baselines lie from `top` to `bottom`. The others count as spaces. */
  read(run: GlyphRun, item: number, top: number, bottom: number): void {
    const style = styleOf(run);
    for (let index = 0; index < run.glyphs.length; index++) {
      const y = run.places[2 * index + 1] as number;
      if (y < top || y > bottom) this.endWord();
      else this.add(run, item, index, style);
    }
  }

  endWord(): void {
    if (!this.run) return;
    const box = boxFromEdges(this.left, this.top, this.right, this.bottom);
    if (this.text !== '' && overlaps(box, this.paper))
      this.words.push({ text: this.text, box, spans: this.spans, style: this.style });
    this.run = undefined;
  }

  private add(run: GlyphRun, item: number, index: number, style: WordStyle): void {
    const glyph = run.glyphs[index] as GlyphShape;
    const x = run.places[2 * index] as number;
    const y = run.places[2 * index + 1] as number;
    const text = this.textOf(glyph, run);
    if (text === undefined) return;
    const isSpace = text !== '' && text.trim() === '';
    if (isSpace || (this.run && !this.continues(this.run, run, x, y))) this.endWord();
    if (isSpace) return;
    if (this.run) addGlyph(this.spans, item, index);
    else {
      this.text = '';
      this.spans = [{ item, from: index, count: 1 }];
      this.style = style;
      this.left = this.right = x;
      this.top = this.bottom = y;
    }
    this.text += text;
    this.extend(run, glyph.advance, x, y);
  }

  /** Undefined for a place where the word could have been broken. */
  private textOf(glyph: GlyphShape, { actual }: GlyphRun): string | undefined {
    let text = glyph.text || (glyph.box ? UNKNOWN : ' ');
    if (actual) {
      text = this.spoken.has(actual) ? '' : actual.text;
      this.spoken.add(actual);
    }
    const isUnused = text === '\u00ad' && (!glyph.box || (actual && !/[-\u00ad\u2010]/.test(glyph.text)));
    return isUnused ? undefined : text;
  }

  private extend(run: GlyphRun, advance: number, x: number, y: number): void {
    const { 0: a, 1: b, 2: c, 3: d } = run.matrix;
    const { vertical } = run.font;
    const wide = vertical ? 1 : advance;
    this.left = Math.min(this.left, x + Math.min(0, a * wide) + Math.min(c * ASCENT, -c * DESCENT));
    this.right = Math.max(this.right, x + Math.max(0, a * wide) + Math.max(c * ASCENT, -c * DESCENT));
    this.top = Math.min(this.top, y + Math.min(0, b * wide) + Math.min(d * ASCENT, -d * DESCENT));
    this.bottom = Math.max(this.bottom, y + Math.max(0, b * wide) + Math.max(d * ASCENT, -d * DESCENT));
    this.run = run;
    this.penX = x + (vertical ? c : a) * advance;
    this.penY = y + (vertical ? d : b) * advance;
  }

  private continues(last: GlyphRun, run: GlyphRun, x: number, y: number): boolean {
    const { 0: a, 1: b, 2: c, 3: d } = last.matrix;
    const alongX = run.font.vertical ? -c : a;
    const alongY = run.font.vertical ? -d : b;
    const squaredEm = Math.max(c * c + d * d, run.matrix[2] ** 2 + run.matrix[3] ** 2);
    const unit = Math.sqrt((alongX * alongX + alongY * alongY) * squaredEm);
    const along = ((x - this.penX) * alongX + (y - this.penY) * alongY) / unit;
    const across = ((x - this.penX) * alongY - (y - this.penY) * alongX) / unit;
    const turned = Math.abs(a * run.matrix[1] - b * run.matrix[0]) > 0.5 * unit;
    return !turned && along < GAP.word && along > -GAP.back && Math.abs(across) < GAP.across;
  }
}

export function styleOf({ font, matrix: [a, b, c, d], fill, stroke }: GlyphRun): WordStyle {
  const paint = (fill ?? stroke)?.paint;
  const colour = paint?.kind === 'colour' && paint.rgb ? hexOf(paint.rgb) : '';
  return {
    font: font.name,
    size: roundPoints(Math.abs(a * d - b * c) / Math.hypot(a, b)),
    colour: paint ? colour : null,
  };
}
